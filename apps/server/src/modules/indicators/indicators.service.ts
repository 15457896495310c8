import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  api,
  groupBy,
  type AddressFinding,
  type Indicator,
  type IndicatorClaim,
  type LookupResult,
  type Page,
  type ParsedQuery,
} from '@parapet/core';
import {
  addListing,
  coveringValues,
  listingFinding,
  listingKeys,
  normalIndicator,
  type Topic,
  type WalletList,
} from '@parapet/engines';
import { In, MoreThan } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import { Database } from '../../platform/database/database';
import { scopeCovers, type Scope } from '../../platform/database/scope';
import { ClaimRow, IndicatorRow, type SightingRow } from './indicator.entity';
import { sightingsOf } from './matching/sightings';
import { firstSeenOf, lastSeenOf, standing, type Assessment } from './store/assessment';
import { Assessor, claimsOn, type Dossier } from './store/assessor';
import { listedFor, sightedIn } from './store/listed';
import { Versions, visibleIn } from './store/versions';

const MAX_CLAIMS_SHOWN = 50;
const VALUES_A_READ = 2000;
const LOOKUPS_A_TURN = 50;

const UNSAID = {
  report: null,
  link: null,
  note: '',
  confidence: null,
  tlp: null,
  actionable: true,
  tags: [],
  group: null,
  country: null,
  expiresAt: null,
};

function claimOf(claim: ClaimRow): IndicatorClaim {
  const { source, ref, about, claimedAt, says } = claim;
  return {
    ...UNSAID,
    ...says,
    source,
    claimedAt,
    ref: ref || null,
    about: about || null,
    firstSeen: firstSeenOf(claim),
    lastSeen: lastSeenOf(claim),
  };
}

function indicatorOf(
  organisationId: string | null,
  assessment: Assessment,
  seen: SightingRow[],
): Indicator {
  const { ioc, claims, sources, group, country } = assessment;
  const times = seen.flatMap(({ firstSeen, lastSeen }) => [firstSeen, lastSeen]).sort();
  const [firstSeen, lastSeen] = [times[0], times.at(-1)];
  return {
    ...assessment,
    id: createHash('sha256').update(`${organisationId} ${ioc}`).digest('hex').slice(0, 20),
    organisationId,
    sources: sources.map((name) => ({ name })),
    claims: claims.slice(-MAX_CLAIMS_SHOWN).map(claimOf),
    attribution: group || country ? { group, country } : null,
    sightings:
      firstSeen && lastSeen
        ? { count: seen.reduce((sum, { count }) => sum + count, 0), firstSeen, lastSeen }
        : null,
  };
}

type Wanted = Pick<IndicatorRow, 'organisationId' | 'ioc'>;

/** One organisation sees one indicator for a value: its own, or else the shared one. */
function viewsOf(scope: Scope, dossier: Dossier, ioc: string): Wanted[] {
  const owners = dossier.owners(ioc).filter((owner) => scopeCovers(scope, owner));
  const own = scope.organisationId;
  return (own && owners.includes(own) ? [own] : owners).map((organisationId) => ({
    organisationId,
    ioc,
  }));
}

@Injectable()
export class IndicatorsService {
  constructor(
    private readonly database: Database,
    private readonly versions: Versions,
    private readonly assessor: Assessor,
  ) {}

  async list(
    scope: Scope,
    query: ParsedQuery<typeof api.indicators.list>,
  ): Promise<Page<Indicator>> {
    const records = this.database.read(scope);
    const where = {
      ...listedFor(scope, await this.versions.published()),
      ...(query.sighted && sightedIn(records)),
    };
    const page = await records.of(IndicatorRow).page(api.indicators.list, query, where);
    const items: Indicator[] = [];
    for (const rows of inChunks(page.items))
      items.push(
        ...(await this.describe(
          scope,
          await this.assessor.dossier(
            scope,
            rows.map(({ ioc }) => ioc),
          ),
          rows,
        )),
      );
    return { ...page, items };
  }

  /** The value itself comes first, then what covers it, from the nearest to the widest. */
  async lookUp(scope: Scope, written: string): Promise<Indicator[]> {
    return (await this.lookUpMany(scope, [written]))[0]?.indicators ?? [];
  }

  async lookUpMany(scope: Scope, written: readonly string[]): Promise<LookupResult[]> {
    const results: LookupResult[] = [];
    for (const chunk of inChunks(written, LOOKUPS_A_TURN)) {
      const covering = chunk.map(coveringValues);
      const dossier = await this.assessor.dossier(scope, covering.flat());
      for (const [index, value] of chunk.entries()) {
        const wanted = covering[index]?.flatMap((ioc) => viewsOf(scope, dossier, ioc)) ?? [];
        results.push({
          value,
          type: normalIndicator(value)?.type ?? null,
          indicators: await this.describe(scope, dossier, wanted),
        });
      }
      await nextTurn();
    }
    return results;
  }

  /** Every active value, some thousands at a time, for a search that runs in a worker. */
  async *activeValues(scope: Scope): AsyncGenerator<string[]> {
    const active = {
      ...listedFor(scope, await this.versions.published()),
      status: 'active' as const,
    };
    const table = this.database.read(scope).of(IndicatorRow);
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: Pick<IndicatorRow, 'ioc'>[] = await table
        .query({ ...active, ioc: MoreThan(after) })
        .select('row.ioc', 'ioc')
        .orderBy('row.ioc')
        .limit(VALUES_A_READ)
        .getRawMany();
      if (rows.length > 0) yield rows.map(({ ioc }) => ioc);
      after = rows.at(-1)?.ioc;
      await nextTurn();
    }
  }

  /** What stands against addresses, given in any form, unless it has been ruled harmless. */
  async walletListings(
    scope: Scope,
    addresses: readonly string[],
  ): Promise<Map<string, AddressFinding[]>> {
    const listings = new Map<string, AddressFinding[]>();
    const seen = new Set<string>();
    for (const chunk of inChunks(addresses)) {
      const values = [...new Set(chunk.flatMap(listingKeys))].filter((value) => !seen.has(value));
      const dossier = await this.assessor.dossier(scope, values);
      for (const value of values) {
        seen.add(value);
        const upheld = viewsOf(scope, dossier, value)
          .flatMap(({ organisationId }) => dossier.assess(organisationId, value) ?? [])
          .filter(({ malicious, status }) => malicious || status === 'context');
        for (const { source, claimedAt, says } of new Set(upheld.flatMap(({ claims }) => claims)))
          addListing(listings, value, listingFinding(source, claimedAt, says));
      }
      await nextTurn();
    }
    return listings;
  }

  /** The standing claims that have one of these ids, or are in that report. */
  async claimed(
    scope: Scope,
    { refs, about }: { refs: string[]; about?: string },
    limit: number,
  ): Promise<Pick<ClaimRow, 'ioc' | 'ref' | 'source'>[]> {
    const visible = visibleIn(await this.versions.published());
    const table = this.database.read(scope).of(ClaimRow);
    const searches = [
      ...[...inChunks(refs)].map((chunk) => ['ref', chunk] as const),
      ...(about ? [['about', [about]] as const] : []),
    ];
    const found = new Map<string, string>();
    for (const [column, wanted] of searches) {
      if (found.size >= limit) break;
      // Spelled out, or the partial index would not be used.
      const query = table
        .query({ ...visible, [column]: In(wanted) })
        .andWhere(`row.${column} <> ''`);
      for (const { id, ioc } of await query.select(['row.id', 'row.ioc']).limit(limit).getMany())
        found.set(id, ioc);
    }
    const claims = standing(
      await claimsOn(
        this.database.read(scope),
        [...found.values()],
        await this.versions.published(),
      ),
    );
    return claims.filter(({ id }) => found.has(id)).slice(0, limit);
  }

  /** The lists that hold any wallet address. */
  async walletLists(scope: Scope): Promise<WalletList[]> {
    const claims = this.database
      .read(scope)
      .of(ClaimRow)
      .query(visibleIn(await this.versions.published()));
    const anyTagged = (tag: Topic): string =>
      `MAX(CASE WHEN row.says LIKE '%"${tag}"%' THEN 1 ELSE 0 END)`;
    // Spelled out, or the index on wallets would not be used.
    const lists = await claims
      .andWhere("row.type = 'wallet'")
      .select('row.source', 'source')
      .addSelect(anyTagged('sanctions'), 'sanctions')
      .addSelect(anyTagged('ransomware'), 'ransomware')
      .groupBy('row.source')
      .orderBy('row.source')
      .getRawMany<{ source: string; sanctions: number; ransomware: number }>();
    return lists.map(({ source, sanctions, ransomware }) => ({
      name: source,
      sanctions: sanctions === 1,
      ransomware: ransomware === 1,
    }));
  }

  private async describe(
    scope: Scope,
    dossier: Dossier,
    wanted: readonly Wanted[],
  ): Promise<Indicator[]> {
    if (wanted.length === 0) return [];
    const sightings = groupBy(
      await sightingsOf(
        this.database.read(scope),
        wanted.map(({ ioc }) => ioc),
      ),
      ({ ioc }) => ioc,
    );
    return wanted.flatMap(({ organisationId, ioc }) => {
      const assessment = dossier.assess(organisationId, ioc);
      const seen = sightings
        .get(ioc)
        ?.filter((row) => organisationId === null || row.organisationId === organisationId);
      return assessment ? indicatorOf(organisationId, assessment, seen ?? []) : [];
    });
  }
}
