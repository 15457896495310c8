import type { Claim } from '@parapet/engines';
import { In, LessThan } from 'typeorm';
import { inChunks } from '../../../platform/database/chunks';
import type { Transaction } from '../../../platform/database/database';
import { newId } from '../../../platform/database/row';
import { ClaimRow, type Statement } from '../indicator.entity';
import type { RuleBook } from '../quality/rulings';
import { standing } from '../store/assessment';
import { claimsOn, Dossier } from '../store/assessor';
import { writeIndexRows } from '../store/index-rows';
import { visibleIn } from '../store/versions';
import { ownerOf, type Origin } from './sinks';

const CLAIMS_A_WRITE = 500;
const MAX_CLAIM_TAGS = 30;
const MAX_TEXT_LENGTH = 1000;
const MAX_NAME_LENGTH = 200;

function statementOf(claim: Claim, { defaults, alertsOnContext }: Origin): Statement {
  const tags = [...new Set([...(claim.tags ?? []), ...(defaults?.tags ?? [])])].slice(
    0,
    MAX_CLAIM_TAGS,
  );
  const short = (text: string | undefined, length: number): string | undefined =>
    text?.slice(0, length).replace(/\p{Cs}$/u, '') || undefined;
  // What is undefined is not stored.
  return {
    note: short(claim.note, MAX_TEXT_LENGTH),
    report: short(claim.report, MAX_NAME_LENGTH),
    group: short(claim.group, MAX_NAME_LENGTH),
    link: short(claim.link, MAX_TEXT_LENGTH),
    country: claim.country,
    tags: tags.length > 0 ? tags.flatMap((tag) => short(tag, MAX_NAME_LENGTH) ?? []) : undefined,
    confidence: claim.confidence ?? defaults?.confidence,
    tlp: claim.tlp ?? defaults?.tlp,
    firstSeen: claim.firstSeen,
    lastSeen: claim.lastSeen,
    expiresAt: claim.expiresAt ?? defaults?.expiresAt,
    actionable: claim.actionable === false && !alertsOnContext ? false : undefined,
    revoked: claim.revoked || undefined,
  };
}

const keyOf = ({ ioc, ref }: Pick<ClaimRow, 'ioc' | 'ref'>): string => `${ioc} ${ref}`;
const ownedValue = ({ organisationId, ioc }: ClaimRow): string => `${organisationId} ${ioc}`;

/** One origin's claims, written under a version that nobody reads yet. */
export class Draft {
  /** Distinct values that it was given, and those of them that their owner did not have. */
  values = 0;
  added = 0;
  /** A value that it added, for each owner that it added to. */
  readonly examples = new Map<string | null, string>();
  /** It changed what is said of a value that was listed already. */
  revised = false;

  constructor(
    private readonly origin: Origin,
    readonly version: number,
    private readonly book: RuleBook,
    private readonly now: string,
  ) {}

  /** A load that failed had this same version, and what it held must not pass for held by this one. */
  async begin(tx: Transaction): Promise<void> {
    await tx
      .of(ClaimRow)
      .update({ sourceId: this.origin.id, loadedIn: this.version }, { loadedIn: this.version - 1 });
  }

  /** Returns the claims that brought a value to their owner. */
  async write(tx: Transaction, claims: readonly Claim[]): Promise<ClaimRow[]> {
    const values = [...new Set(claims.map(({ value }) => value))];
    const stored = await claimsOn(tx, values, this.version);
    const earlier = new Map(
      stored.filter(({ sourceId }) => sourceId === this.origin.id).map((row) => [keyOf(row), row]),
    );
    // Of two with one key, the later in the file wins.
    const given = new Map(claims.map((claim) => this.rowOf(claim)).map((row) => [keyOf(row), row]));

    const [kept, ended, fresh]: [string[], Set<string>, ClaimRow[]] = [[], new Set(), []];
    for (const [key, row] of given) {
      const known = earlier.get(key);
      const isSame =
        known?.source === row.source &&
        known.about === row.about &&
        known.organisationId === row.organisationId &&
        JSON.stringify(known.says) === JSON.stringify(row.says);
      if (isSame) kept.push(known.id);
      else fresh.push({ ...row, claimedAt: known?.claimedAt ?? row.claimedAt });
      if (known && !isSame) ended.add(known.id);
    }
    const table = tx.of(ClaimRow);
    if (this.origin.replaces)
      for (const ids of inChunks(kept))
        await table.update({ id: In(ids) }, { loadedIn: this.version });
    for (const ids of inChunks([...ended]))
      await table.update({ id: In(ids) }, { endVersion: this.version });
    await table.insertAll(fresh);
    await this.list(
      tx,
      [...stored.filter(({ id }) => !ended.has(id)), ...fresh],
      fresh.map(({ ioc }) => ioc),
    );

    const had = new Set(standing(stored).map(ownedValue));
    const gained = [
      ...new Map(
        fresh
          .filter((row) => !row.says.revoked && !had.has(ownedValue(row)))
          .map((row) => [ownedValue(row), row]),
      ).values(),
    ];
    for (const { organisationId, ioc } of gained)
      if (!this.examples.has(organisationId)) this.examples.set(organisationId, ioc);
    this.values += values.length;
    this.added += new Set(gained.map(({ ioc }) => ioc)).size;
    this.revised ||= fresh.length > 0 && stored.length > 0;
    return gained;
  }

  /** Ends some of the origin's claims that this load did not hold. False once there are none. */
  async dropSome(tx: Transaction): Promise<boolean> {
    const where = {
      sourceId: this.origin.id,
      loadedIn: LessThan(this.version),
      ...visibleIn(this.version),
    };
    const dropped = await tx.of(ClaimRow).find(where, { limit: CLAIMS_A_WRITE });
    if (dropped.length === 0) return false;
    await tx
      .of(ClaimRow)
      .update({ id: In(dropped.map(({ id }) => id)) }, { endVersion: this.version });
    const values = dropped.map(({ ioc }) => ioc);
    await this.list(tx, await claimsOn(tx, values, this.version), values);
    return true;
  }

  private list(tx: Transaction, claims: ClaimRow[], values: string[]): Promise<void> {
    return writeIndexRows(tx, new Dossier(claims, this.book, this.now), values, this.version);
  }

  private rowOf(claim: Claim): ClaimRow {
    const { origin, version } = this;
    const says = statementOf(claim, origin);
    return {
      id: newId(),
      organisationId: ownerOf(origin, says.tlp),
      version,
      endVersion: null,
      type: claim.type,
      ioc: claim.value,
      sourceId: origin.id,
      source: origin.name,
      ref: claim.ref?.slice(0, MAX_NAME_LENGTH) ?? '',
      about: claim.about?.slice(0, MAX_NAME_LENGTH) ?? '',
      says,
      claimedAt: this.now,
      loadedIn: version,
    };
  }
}
