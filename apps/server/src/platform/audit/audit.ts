import { Injectable } from '@nestjs/common';
import { api, type AuditRecord, type Page, type PageQuery } from '@parapet/core';
import { Database, type Transaction } from '../database/database';
import type { Scope } from '../database/scope';
import { LiveBus } from '../live/live-bus';
import { Clock } from '../time/clock';
import { AuditChains, type AuditEntry } from './audit-chains';
import { AuditRecordRow } from './audit-record.entity';

/** What was acted on. The record belongs to its organisation. */
export interface AuditTarget {
  id: string | null;
  name: string;
  organisationId: string;
}

type Details = Record<string, unknown>;

@Injectable()
export class Audit {
  constructor(
    private readonly database: Database,
    private readonly chains: AuditChains,
    private readonly clock: Clock,
    private readonly live: LiveBus,
  ) {}

  /** Commits with the change itself, under the name of the scope's actor. `action` is `noun.verb`. */
  record(
    tx: Transaction,
    action: string,
    target: AuditTarget,
    details: Details = {},
  ): Promise<void> {
    return this.append(tx, target, { action, details, reportedByClient: false });
  }

  /** What a client says that it did, marked as no more than that. */
  recordReport(scope: Scope, action: string, target: AuditTarget, details: Details): Promise<void> {
    return this.database.write(scope, (tx) =>
      this.append(tx, target, { action, details, reportedByClient: true }),
    );
  }

  /** In the trail of every organisation whose data may be leaving. */
  recordExport(scope: Scope, name: string, details: Details): Promise<void> {
    return this.database.write(scope, async (tx) => {
      for (const organisationId of scope.organisationIds === 'all' ? [] : scope.organisationIds) {
        await this.record(tx, 'list.export', { id: null, name, organisationId }, details);
      }
    });
  }

  list(scope: Scope, query: PageQuery): Promise<Page<AuditRecord>> {
    return this.database.read(scope).of(AuditRecordRow).page(api.audit.list, query);
  }

  private async append(
    tx: Transaction,
    { id, name, organisationId }: AuditTarget,
    what: Pick<AuditEntry, 'action' | 'details' | 'reportedByClient'>,
  ): Promise<void> {
    const { actor } = tx.scope;
    await this.chains.append(tx, {
      ...what,
      organisationId,
      at: this.clock.iso(),
      actor: actor.name,
      actorId: actor.id,
      targetId: id,
      target: name,
      ipAddress: actor.ipAddress,
    });
    this.live.changed(tx, ['audit'], { organisationId });
  }
}
