import { Injectable } from '@nestjs/common';
import { HOUR, LOG_STATES, type Classification, type LogState, type Rule } from '@parapet/core';
import { describeLogSource, logSourceName, type SigmaLogSource } from '@parapet/engines';
import { In, LessThan } from 'typeorm';
import { RetentionPeriod } from '../../../platform/blobs/retention-period';
import { Database, type Transaction } from '../../../platform/database/database';
import type { Scope } from '../../../platform/database/scope';
import { EventLedger } from '../../../platform/event-store/event-ledger';
import { EventStore } from '../../../platform/event-store/event-store';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { Retention } from '../../../platform/time/retention';
import { LogSourceRow } from '../rule.entity';
import { logSourcesOf, type Entry } from '../store/book';

/** Of a rule that needs all of these. */
export type LogStateOf = (sources: readonly SigmaLogSource[]) => LogState;

/** What a rule looks at. YARA needs no logs, so it never lacks them. */
export function inputOf(entry: Entry, logsOf: LogStateOf): Pick<Rule, 'logSource' | 'logs'> {
  if (entry.summary.kind === 'yara') return { logSource: 'files and memory', logs: 'collected' };
  const sources = logSourcesOf(entry);
  return { logSource: sources.map(logSourceName).join(', '), logs: logsOf(sources) };
}

/** Knows which of the rules' log sources an organisation has events of. */
@Injectable()
export class LogSources {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly ledger: EventLedger,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    period: RetentionPeriod,
    retention: Retention,
  ) {
    retention.register('log sources', () =>
      database.deleteGradually(LogSourceRow, { seenAt: LessThan(period.cutOff()) }),
    );
  }

  async record(tx: Transaction, classification: Classification, names: string[]): Promise<void> {
    if (names.length === 0) return;
    const table = tx.of(LogSourceRow);
    const seenAt = this.clock.iso();
    const known = await table.find({ classification, name: In(names) });
    const aged = known.filter((row) => row.seenAt < this.clock.iso(-HOUR));
    if (aged.length > 0) await table.update({ id: In(aged.map(({ id }) => id)) }, { seenAt });
    const fresh = names.filter((name) => known.every((row) => row.name !== name));
    await table.insertAll(fresh.map((name) => ({ classification, name, seenAt })));
    if (fresh.length > 0) this.live.changed(tx, ['rules']);
  }

  /** `unwatched` are sources that no stored rule has, and that must so be looked for. */
  async of(scope: Scope, unwatched: readonly SigmaLogSource[] = []): Promise<LogStateOf> {
    const seen = await this.database.read(scope).of(LogSourceRow).countBy('name');
    const states = new Map<string, LogState>(
      Array.from(seen.keys(), (name) => [name, 'collected']),
    );
    for (const source of unwatched)
      if (await this.isStored(scope, source)) states.set(logSourceName(source), 'collected');
    const stateOf = (source: SigmaLogSource): LogState => {
      const name = logSourceName(source);
      const state =
        states.get(name) ?? (describeLogSource(source).mapped ? 'not-collected' : 'unmapped');
      states.set(name, state);
      return state;
    };
    return (sources) =>
      LOG_STATES.find((state) => sources.some((one) => stateOf(one) === state)) ?? 'unmapped';
  }

  private async isStored(scope: Scope, source: SigmaLogSource): Promise<boolean> {
    const { total } = await this.store.search(await this.ledger.visible(scope), {
      predicate: describeLogSource(source).predicate,
      sort: [],
      limit: 1,
    });
    return total > 0;
  }
}
