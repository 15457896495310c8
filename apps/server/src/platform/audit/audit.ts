import { Injectable } from '@nestjs/common';
import { api, DAY, type AuditRecord, type Page, type PageQuery } from '@parapet/core';
import { LessThan } from 'typeorm';
import { Database, type Transaction } from '../database/database';
import { SYSTEM_SCOPE, type Scope } from '../database/scope';
import { Clock } from '../time/clock';
import { Retention } from '../time/retention';
import { AuditRecordRow } from './audit-record.entity';

const KEPT_FOR = 3 * 365 * DAY;

/** What was acted on. The record belongs to its organisation. */
export interface AuditTarget {
  id: string | null;
  name: string;
  organisationId: string;
}

@Injectable()
export class Audit {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    retention: Retention,
  ) {
    retention.register('audit', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(AuditRecordRow).delete({ at: LessThan(clock.iso(-KEPT_FOR)) }),
      ),
    );
  }

  /** Commits with the change itself, under the name of the scope's actor. `action` is `noun.verb`. */
  async record(
    tx: Transaction,
    action: string,
    target: AuditTarget,
    details: Record<string, unknown> = {},
  ): Promise<void> {
    const { actor } = tx.scope;
    await tx.of(AuditRecordRow).insert({
      organisationId: target.organisationId,
      at: this.clock.iso(),
      actor: actor.name,
      actorId: actor.id,
      action,
      targetId: target.id,
      target: target.name,
      ipAddress: actor.ipAddress,
      details,
    });
  }

  list(scope: Scope, query: PageQuery): Promise<Page<AuditRecord>> {
    return this.database.read(scope).of(AuditRecordRow).page(api.audit.list, query);
  }
}
