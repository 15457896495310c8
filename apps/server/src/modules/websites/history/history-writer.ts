import { Between, IsNull, MoreThanOrEqual } from 'typeorm';
import type { Transaction } from '../../../platform/database/database';
import type { NewRow } from '../../../platform/database/table';
import type { WebsiteRow } from '../website.entity';
import { RollupRow, SpanRow } from './history.entity';
import { MAX_CLOCK_CORRECTION, openSpan, type Span } from './spans';

/** A site before and after a check or an edit, and the span that this ended. */
export interface Transition {
  before: WebsiteRow;
  after: WebsiteRow;
  ended: Span | null;
}

function extentOf(
  { from, to }: Span,
  hasEnded: boolean,
): Pick<SpanRow, 'toMs' | 'durationMs' | 'endedAt'> {
  return { toMs: to, durationMs: to - from, endedAt: hasEnded ? new Date(to).toISOString() : null };
}

function spanRow(site: WebsiteRow, span: Span, hasEnded: boolean): NewRow<SpanRow> {
  const { id: websiteId, name: websiteName, organisationId, classification } = site;
  return {
    websiteId,
    websiteName,
    organisationId,
    classification,
    up: span.up,
    fromMs: span.from,
    startedAt: new Date(span.from).toISOString(),
    cause: span.up ? '' : (site.errorMessage ?? ''),
    ...extentOf(span, hasEnded),
  };
}

function endedRollups({ before, after }: Transition): NewRow<RollupRow>[] {
  const { id: websiteId, organisationId, tallies } = before;
  return (['hour', 'day'] as const).flatMap((step) => {
    const tally = tallies?.[step];
    if (!tally || tally.from === after.tallies?.[step].from) return [];
    return { websiteId, organisationId, step, fromMs: tally.from, tally };
  });
}

/** Most checks write nothing here: uptime grows, and checks are tallied, in the site's own row. */
export async function writeHistory(
  tx: Transaction,
  transitions: readonly Transition[],
): Promise<void> {
  const spans = tx.of(SpanRow);
  const uptime: NewRow<SpanRow>[] = [];
  for (const { before, after, ended } of transitions) {
    const lasting = { websiteId: after.id, up: false, endedAt: IsNull() };
    if (ended?.up) uptime.push(spanRow(after, ended, true));
    else if (ended) await spans.update(lasting, extentOf(ended, true));

    const open = openSpan(after);
    if (!open || open.up) continue;
    const goesOn = !ended && before.spanUp === false && before.spanFrom === open.from;
    if (goesOn) await spans.update(lasting, extentOf(open, false));
    else await spans.insert(spanRow(after, open, false));
  }
  await spans.insertAll(uptime);
  // After the clock was set back, an hour can end twice.
  await tx.of(RollupRow).insertAll(transitions.flatMap(endedRollups), { skipDuplicates: true });
}

/** When the clock has been set back, the time ahead will be observed again. */
export async function forgetFuture(tx: Transaction, now: Date): Promise<void> {
  const [spans, at] = [tx.of(SpanRow), now.getTime()];
  const toMs = Between(at + 1, at + MAX_CLOCK_CORRECTION);
  await spans.delete({ toMs, fromMs: MoreThanOrEqual(at) });
  await spans.update({ toMs }, { toMs: at, durationMs: () => `${at} - "fromMs"` });
}
