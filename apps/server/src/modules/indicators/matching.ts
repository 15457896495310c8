import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { inChunks } from '../../platform/database/chunks';
import type { Transaction } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE } from '../../platform/database/scope';
import {
  BatchDetectors,
  type JudgedBatch,
  type Judgement,
} from '../../platform/event-store/batch-detectors';
import { EventLedger } from '../../platform/event-store/event-ledger';
import { EventStore } from '../../platform/event-store/event-store';
import { AlertsService } from '../alerts/alerts.service';
import type { Finding } from '../alerts/finding';
import { Claims } from './claims';
import { findingOf, INDICATOR_DETECTOR } from './indicator-finding';
import { Matchers, type Versions } from './matchers';

// SQLite is synchronous, so requests are answered only between turns.
const FINDINGS_A_TURN = 100;

/**
 * Keeps one thing true: every committed batch has met every published indicator, exactly once.
 *
 * A new batch and a new list are each matched outside the write queue, and so can miss each other.
 * Each therefore notes what it has met, and meets what has arrived since in the transaction that
 * commits it. Whichever commits second finds the match, and a crash leaves nothing half done.
 */
@Injectable()
export class Matching implements OnModuleInit {
  constructor(
    private readonly claims: Claims,
    private readonly matchers: Matchers,
    private readonly store: EventStore,
    private readonly ledger: EventLedger,
    private readonly detectors: BatchDetectors,
    private readonly alerts: AlertsService,
  ) {}

  onModuleInit(): void {
    this.detectors.register({
      id: INDICATOR_DETECTOR,
      judge: (batch, _scope, signal) => this.forwards(batch, signal),
    });
  }

  /** A batch that is not yet committed, against all the indicators. */
  private forwards(batch: JudgedBatch, signal: AbortSignal): Promise<Judgement> {
    let met = 0;
    return this.judge(async () => {
      const versions = { after: met, upTo: await this.claims.version() };
      met = versions.upTo;
      const findings = await this.sweep([batch], versions, signal);
      return findings.map((finding) => ({ ...finding, batchId: batch.id }));
    });
  }

  /** A version that is not yet published, against all the batches that its owner may see. */
  backwards(owner: string | null, version: number, signal: AbortSignal): Promise<Judgement> {
    const met = new Set<string>();
    return this.judge(async () => {
      const committed = await this.ledger.batches(owner ? organisationScope(owner) : SYSTEM_SCOPE);
      const unmet = committed.filter(({ id }) => !met.has(id));
      for (const { id } of unmet) met.add(id);
      return this.sweep(unmet, { after: version - 1, upTo: version }, signal);
    });
  }

  private async judge(meetWhatIsNew: () => Promise<Finding[]>): Promise<Judgement> {
    // The second round takes what came during the first, so that the writers seldom wait for one.
    const early = [...(await meetWhatIsNew()), ...(await meetWhatIsNew())];
    return async (tx: Transaction) => {
      const findings = [...early, ...(await meetWhatIsNew())];
      const alerts = new Set<string>();
      for (const chunk of inChunks(findings, FINDINGS_A_TURN)) {
        for (const id of await this.alerts.raise(tx, chunk)) alerts.add(id);
        await nextTurn();
      }
      return alerts.size;
    };
  }

  private async sweep(
    batches: readonly JudgedBatch[],
    versions: Versions,
    signal: AbortSignal,
  ): Promise<Finding[]> {
    if (versions.upTo <= versions.after) return [];
    const findings: Finding[] = [];
    for (const { organisationId, classification, ids } of byAudience(batches)) {
      const keysOf = await this.matchers.gained(organisationId, versions);
      const sightings = keysOf ? await this.store.sightings(ids, keysOf, signal) : [];
      for (const chunk of inChunks(sightings, FINDINGS_A_TURN)) {
        const values = chunk.map(({ key }) => key);
        const claims = await this.claims.on(
          organisationScope(organisationId),
          values,
          versions.upTo,
        );
        for (const sighting of chunk) {
          const finding = findingOf(sighting, claims.get(sighting.key) ?? []);
          findings.push({ ...finding, organisationId, classification });
        }
        await nextTurn();
      }
    }
    return findings;
  }
}

type Audience = Omit<JudgedBatch, 'id'> & { ids: string[] };

/** An alert belongs to the organisation of its events, and inherits their classification. */
function byAudience(batches: readonly JudgedBatch[]): Audience[] {
  const audiences = new Map<string, Audience>();
  for (const { id, organisationId, classification } of batches) {
    const key = `${organisationId} ${classification}`;
    const audience = audiences.get(key) ?? { organisationId, classification, ids: [] };
    audiences.set(key, audience);
    audience.ids.push(id);
  }
  return [...audiences.values()];
}
