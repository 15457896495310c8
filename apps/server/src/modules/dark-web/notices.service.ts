import { Injectable } from '@nestjs/common';
import {
  api,
  DAY,
  higherSeverity,
  type LeakNotice,
  type LeakSummary,
  type Page,
  type ParsedQuery,
} from '@parapet/core';
import { In, LessThan, Not, Raw, type FindOperator } from 'typeorm';
import { Database } from '../../platform/database/database';
import { mapPage } from '../../platform/database/paging';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { MatchRow, NoticeRow, TermRow } from './dark-web.entity';

const KEPT_FOR = 2 * 365 * DAY;

/** The ids of the notices that name a term of the scope's organisations. */
function matchedIn({ organisationIds: watchers }: Scope): FindOperator<string> {
  const theirs = watchers === 'all' ? '' : ' WHERE "organisationId" IN (:...watchers)';
  return Raw((id) => `${id} IN (SELECT "noticeId" FROM leak_matches${theirs})`, { watchers });
}

function describe(notice: NoticeRow, matches: MatchRow[]): LeakNotice {
  const levels = matches.map(({ riskLevel }) => riskLevel);
  const riskLevel = levels.length > 0 ? levels.reduce(higherSeverity) : null;
  return { ...notice, matches, riskLevel, credibility: null, price: null, currency: null };
}

@Injectable()
export class NoticesService {
  constructor(
    private readonly database: Database,
    clock: Clock,
    retention: Retention,
  ) {
    retention.register('leak notices', () =>
      database.deleteGradually(NoticeRow, {
        deliveredAt: LessThan(clock.iso(-KEPT_FOR)),
        id: Not(matchedIn(SYSTEM_SCOPE)),
      }),
    );
  }

  async list(
    scope: Scope,
    query: ParsedQuery<typeof api.leakNotices.list>,
  ): Promise<Page<LeakNotice>> {
    const records = this.database.read(scope);
    const shown = query.show === 'all' ? {} : { id: matchedIn(scope) };
    const page = await records.of(NoticeRow).page(api.leakNotices.list, query, shown);
    const matches = await records
      .of(MatchRow)
      .find({ noticeId: In(page.items.map(({ id }) => id)) }, { order: { term: 'ASC' } });
    return mapPage(page, (notice) =>
      describe(
        notice,
        matches.filter(({ noticeId }) => noticeId === notice.id),
      ),
    );
  }

  async summary(scope: Scope): Promise<LeakSummary> {
    const records = this.database.read(scope);
    const groups = await records
      .of(NoticeRow)
      .query()
      .select('row.source', 'name')
      .addSelect('COUNT(*)', 'notices')
      .addSelect('MAX(row.deliveredAt)', 'deliveredAt')
      .groupBy('row.source')
      .orderBy('MAX(row.deliveredAt)', 'DESC')
      .getRawMany<LeakSummary['sources'][number]>();
    const sources = groups.map((source) => ({ ...source, notices: Number(source.notices) }));
    return {
      terms: await records.of(TermRow).count(),
      notices: sources.reduce((total, { notices }) => total + notices, 0),
      findings: await records.of(NoticeRow).count({ id: matchedIn(scope) }),
      sources,
    };
  }
}
