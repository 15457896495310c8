import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { DAY, type ChainReport, type Organisation } from '@parapet/core';
import { And, LessThanOrEqual, MoreThan } from 'typeorm';
import { Organisations } from '../access/organisations';
import { Database, type Records } from '../database/database';
import { organisationScope, scopeCovers, type Scope } from '../database/scope';
import { Clock } from '../time/clock';
import { Retention } from '../time/retention';
import { AuditChains, type ChainEnds } from './audit-chains';
import { AuditRecordRow } from './audit-record.entity';

const KEPT_FOR = 3 * 365 * DAY;
const RECORDS_PER_READ = 500;

type Fault = NonNullable<ChainReport['fault']>;

/** How far a chain holds. */
interface Walk {
  sequence: number;
  hash: string;
  fault: Fault | null;
}

const missing = (sequence: number, how = 'is missing'): Fault => ({
  kind: 'missing',
  sequence,
  recordId: null,
  message: `Record ${sequence} ${how}`,
});

const altered = ({ sequence, id }: AuditRecordRow): Fault => ({
  kind: 'altered',
  sequence,
  recordId: id,
  message: `Record ${sequence} (${id}) was altered or planted`,
});

/** Checks the chains, and prunes them in a way that keeps them checkable. */
@Injectable()
export class AuditVerifier {
  private lastWalk: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly chains: AuditChains,
    private readonly organisations: Organisations,
    private readonly clock: Clock,
    retention: Retention,
  ) {
    retention.register('audit', async () => {
      for (const { id } of await organisations.all()) await this.inTurn(() => this.prune(id));
    });
  }

  async verify(scope: Scope): Promise<{ ok: boolean; chains: ChainReport[] }> {
    const chains: ChainReport[] = [];
    for (const organisation of await this.organisations.all()) {
      if (scopeCovers(scope, organisation.id))
        chains.push(await this.inTurn(() => this.report(organisation)));
    }
    return { ok: chains.every(({ fault }) => !fault), chains };
  }

  // Pruning under a check would look like records going missing.
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.lastWalk.then(work);
    this.lastWalk = result.catch(() => {});
    return result;
  }

  private async report({ id, name }: Organisation): Promise<ChainReport> {
    const scope = organisationScope(id);
    // In a transaction, so that a record being appended is not taken for a planted one.
    const { ends, beyond } = await this.database.write(scope, async (tx) => {
      const current = await this.chains.ends(tx, id);
      const past = { sequence: MoreThan(current.lastSequence) };
      return {
        ends: current,
        beyond: await tx.of(AuditRecordRow).findOne(past, { order: { sequence: 'ASC' } }),
      };
    });
    const walk = await this.walk(this.database.read(scope), ends);
    const faults = [
      walk.fault,
      walk.sequence < ends.lastSequence && missing(walk.sequence + 1),
      beyond && altered(beyond),
      ends.brokenAt &&
        missing(ends.brokenAt, "may be missing: the note of the chain's end was altered"),
    ].filter((fault): fault is Fault => Boolean(fault));
    return {
      organisationId: id,
      organisation: name,
      records: walk.sequence - ends.prunedSequence,
      pruned: ends.prunedSequence,
      head: walk.hash,
      fault: faults.sort((a, b) => a.sequence - b.sequence)[0] ?? null,
    };
  }

  private async walk(records: Records, ends: ChainEnds, olderThan?: string): Promise<Walk> {
    const walk: Walk = { sequence: ends.prunedSequence, hash: ends.prunedHash, fault: null };
    for (let after = Number.MIN_SAFE_INTEGER; ; after = walk.sequence) {
      const chunk = await records
        .of(AuditRecordRow)
        .find(
          { sequence: And(MoreThan(after), LessThanOrEqual(ends.lastSequence)) },
          { order: { sequence: 'ASC' }, limit: RECORDS_PER_READ },
        );
      if (chunk.length === 0) return walk;
      for (const record of chunk) {
        if (record.sequence > walk.sequence + 1)
          return { ...walk, fault: missing(walk.sequence + 1) };
        if (record.hash !== this.chains.hashOf(record, walk.hash))
          return { ...walk, fault: altered(record) };
        if (olderThan && record.at >= olderThan) return walk;
        Object.assign(walk, { sequence: record.sequence, hash: record.hash });
      }
      await nextTurn();
    }
  }

  // Only what is intact goes, or back-dating a record would make retention remove it.
  private async prune(organisationId: string): Promise<void> {
    const scope = organisationScope(organisationId);
    const ends = await this.database.write(scope, (tx) => this.chains.ends(tx, organisationId));
    const { sequence, hash } = await this.walk(
      this.database.read(scope),
      ends,
      this.clock.iso(-KEPT_FOR),
    );
    if (sequence === ends.prunedSequence) return;
    await this.database.write(scope, async (tx) => {
      await tx.of(AuditRecordRow).delete({ sequence: LessThanOrEqual(sequence) });
      const current = await this.chains.ends(tx, organisationId);
      await this.chains.store(tx, { ...current, prunedSequence: sequence, prunedHash: hash });
    });
  }
}
