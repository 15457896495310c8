import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { TermMatcher, type Term } from '@parapet/engines';
import { MoreThan } from 'typeorm';
import { Database, type Transaction } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { AlertsService } from '../alerts/alerts.service';
import { MatchRow, NoticeRow, type TermRow } from './dark-web.entity';
import { findingOf } from './notice-finding';

// SQLite is synchronous, so requests are answered only between turns.
export const NOTICES_A_TURN = 250;

@Injectable()
export class NoticeMatching {
  constructor(
    private readonly database: Database,
    private readonly alerts: AlertsService,
    private readonly clock: Clock,
  ) {}

  /** The ids of the stored notices that name a term. It holds up no writer. */
  async search(scope: Scope, term: Term): Promise<string[]> {
    const matcher = new TermMatcher([term]);
    const table = this.database.read(scope).of(NoticeRow);
    const found: string[] = [];
    for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
      const notices: NoticeRow[] = await table.find(
        { id: MoreThan(after) },
        { order: { id: 'ASC' }, limit: NOTICES_A_TURN },
      );
      for (const notice of notices) if (matcher.match(notice).length > 0) found.push(notice.id);
      after = notices.at(-1)?.id;
    }
    return found;
  }

  /** Keeps what matches, and returns how many alerts that opened. */
  async record(
    tx: Transaction,
    matcher: TermMatcher<TermRow>,
    notices: readonly NoticeRow[],
  ): Promise<number> {
    const now = this.clock.now();
    const found = notices.flatMap((notice) =>
      matcher
        .match(notice)
        .map((match) => ({ notice, ...match, finding: findingOf(notice, match, now) })),
    );
    await tx.of(MatchRow).insertAll(
      found.map(({ notice, term, asVictim, finding }) => ({
        organisationId: term.organisationId,
        noticeId: notice.id,
        termId: term.id,
        term: term.term,
        asVictim,
        riskLevel: finding.severity,
      })),
      { skipDuplicates: true },
    );
    const findings = found.map(({ finding }) => finding);
    return (await this.alerts.raise(tx, findings)).length;
  }
}
