import { Injectable, type OnModuleInit } from '@nestjs/common';
import { api, type Indicator, type Page, type PageQuery } from '@parapet/core';
import { coveringValues } from '@parapet/engines';
import { LessThanOrEqual, MoreThan } from 'typeorm';
import { Database } from '../../platform/database/database';
import { mapPage } from '../../platform/database/paging';
import type { Scope } from '../../platform/database/scope';
import { Metrics } from '../../platform/metrics/metrics';
import { Claims } from './claims';
import { ClaimRow, IndicatorListRow } from './indicator.entity';

/** What one source says of a value. */
export type Listing = Pick<ClaimRow, 'source' | 'note' | 'firstSeen'>;

function indicatorOf(first: ClaimRow, claimsOnValue: readonly ClaimRow[] = []): Indicator {
  const { id, organisationId, type, ioc, firstSeen } = first;
  const claims = claimsOnValue.filter((claim) => claim.organisationId === organisationId);
  return {
    id,
    organisationId,
    type,
    ioc,
    // A plain list says that its values are bad, and neither how surely nor whose they are.
    malicious: true,
    confidence: null,
    attribution: null,
    tags: [...new Set(claims.flatMap(({ topics }) => topics))],
    firstSeen,
    lastSeen: claims.at(-1)?.firstSeen ?? firstSeen,
    sources: claims.map(({ source }) => ({ name: source })),
  };
}

@Injectable()
export class IndicatorsService implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly metrics: Metrics,
  ) {}

  onModuleInit(): void {
    this.metrics.register('indicators', (scope) => this.count(scope));
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<Indicator>> {
    const version = await this.claims.version();
    const page = await this.database
      .read(scope)
      .of(ClaimRow)
      .page(api.indicators.list, query, { isFirst: true, version: LessThanOrEqual(version) });
    const values = page.items.map(({ ioc }) => ioc);
    const claims = await this.claims.on(scope, values, version);
    return mapPage(page, (first) => indicatorOf(first, claims.get(first.ioc)));
  }

  /** The value itself comes first, then what covers it, from the nearest to the widest. */
  async lookUp(scope: Scope, written: string): Promise<Indicator[]> {
    const values = coveringValues(written);
    const claims = await this.claims.on(scope, values);
    return values.flatMap((value) => {
      const onValue = claims.get(value) ?? [];
      return onValue.filter(({ isFirst }) => isFirst).map((first) => indicatorOf(first, onValue));
    });
  }

  /** `value` is in normal form. */
  async listings(scope: Scope, value: string): Promise<Listing[]> {
    return (await this.claims.on(scope, [value])).get(value) ?? [];
  }

  /** The names of the lists that hold any wallet address. */
  async walletLists(scope: Scope): Promise<string[]> {
    const lists = await this.database
      .read(scope)
      .of(IndicatorListRow)
      .find({ wallets: MoreThan(0) }, { order: { version: 'ASC' } });
    return [...new Set(lists.map(({ name }) => name))];
  }

  private async count(scope: Scope): Promise<number> {
    const lists = this.database.read(scope).of(IndicatorListRow).query();
    const sum = await lists.select('SUM(row.added)', 'added').getRawOne<{ added: number | null }>();
    return Number(sum?.added ?? 0);
  }
}
