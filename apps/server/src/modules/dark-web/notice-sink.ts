import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { defang } from '@parapet/core';
import { TermMatcher, type Notice } from '@parapet/engines';
import { In, IsNull } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import type { Transaction } from '../../platform/database/database';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { IntelSinks, type Origin, type Sink } from '../indicators/intake/sinks';
import { MatchRow, NoticeRow, TermRow } from './dark-web.entity';
import { NoticeMatching, NOTICES_A_TURN } from './notice-matching';

const MAX_TITLE_LENGTH = 300;
const MAX_DESCRIPTION_LENGTH = 10_000;
const LINK = /^\W*(?:https?|ftp):\/\/[^[]*$|\.onion\b/i;

type Content = Omit<NoticeRow, 'id' | 'organisationId' | 'originId' | 'source' | 'deliveredAt'>;

/** Terminals and chat make links of addresses, and a notice's may lead to a leak site. */
function harmless(text: string, maxLength: number): string {
  return text
    .slice(0, maxLength)
    .replaceAll('\0', '')
    .replace(/[^\s("<]+/g, (word) => (LINK.test(word) ? defang(word) : word));
}

function contentOf(notice: Notice): Content {
  const { type, ref, domain, group, dataClasses = [], discoveredAt } = notice;
  return {
    identity: hash('sha256', `${type} ${ref}`, 'base64url').slice(0, 32),
    type,
    title: harmless(notice.title, MAX_TITLE_LENGTH),
    description: harmless(notice.description, MAX_DESCRIPTION_LENGTH),
    domain: domain ? harmless(domain, MAX_TITLE_LENGTH) : null,
    group: group ? harmless(group, MAX_TITLE_LENGTH) : null,
    dataClasses,
    accounts: notice.accounts ?? null,
    verified: notice.verified ?? null,
    discoveredAt,
  };
}

/** Trackers give only their newest notices, so one that a later load lacks is kept. */
@Injectable()
export class NoticeSink implements Sink<Notice> {
  constructor(
    private readonly matching: NoticeMatching,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    sinks: IntelSinks,
  ) {
    sinks.register('notice', this);
  }

  async store(tx: Transaction, origin: Origin, notices: Notice[]): Promise<{ alerts: number }> {
    const watchers = origin.owner ? { organisationId: origin.owner } : {};
    const matcher = new TermMatcher(await tx.of(TermRow).find(watchers));
    let alerts = 0;
    for (const chunk of inChunks(notices, NOTICES_A_TURN)) {
      const news = await this.keep(tx, origin, chunk.map(contentOf));
      alerts += await this.matching.record(tx, matcher, news);
      await nextTurn();
    }
    this.announce(tx, origin);
    return { alerts };
  }

  async forget(tx: Transaction, origin: Origin): Promise<void> {
    if ((await tx.of(NoticeRow).delete({ originId: origin.id })) > 0) this.announce(tx, origin);
  }

  /** Returns those that are new or have changed. */
  private async keep(tx: Transaction, origin: Origin, given: Content[]): Promise<NoticeRow[]> {
    const table = tx.of(NoticeRow);
    const deliveredAt = this.clock.iso();
    const unseen = new Map(given.map((content) => [content.identity, content]));
    const these = { organisationId: origin.owner ?? IsNull(), identity: In([...unseen.keys()]) };
    const changed: NoticeRow[] = [];
    for (const known of await table.find(these)) {
      const content = unseen.get(known.identity);
      unseen.delete(known.identity);
      if (!content || isDeepStrictEqual({ ...known }, { ...known, ...content })) continue;
      await table.updateRow(known, content);
      changed.push({ ...known, ...content });
    }
    await tx.of(MatchRow).delete({ noticeId: In(changed.map(({ id }) => id)) });
    await table.update(these, { deliveredAt });
    const from = { organisationId: origin.owner, originId: origin.id, source: origin.name };
    const added = [...unseen.values()].map((content) => ({ ...content, ...from, deliveredAt }));
    return [...changed, ...(await table.insertAll(added))];
  }

  private announce(tx: Transaction, { owner }: Origin): void {
    this.live.changed(tx, ['leakNotices', 'watchedTerms'], { organisationId: owner });
  }
}
