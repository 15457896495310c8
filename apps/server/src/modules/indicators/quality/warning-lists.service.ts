import { Injectable } from '@nestjs/common';
import { api, type Page, type PageQuery, type WarningList } from '@parapet/core';
import type { KnownGoodList } from '@parapet/engines';
import { Audit } from '../../../platform/audit/audit';
import { Database, type Transaction } from '../../../platform/database/database';
import type { Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { WarningListRow, WarningValuesRow } from '../indicator.entity';
import { IntelSinks, type Origin } from '../intake/sinks';
import { Upkeep } from '../store/upkeep';

export function entriesIn({ exact, covering, patterns }: KnownGoodList): number {
  return exact.length + covering.length + (patterns?.expressions.length ?? 0);
}

@Injectable()
export class WarningListsService {
  constructor(
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    sinks: IntelSinks,
  ) {
    sinks.register('warning-list', {
      store: (tx, origin, lists) => this.store(tx, origin, lists),
      forget: async (tx, { id: sourceId, owner }) => {
        if (await tx.of(WarningListRow).delete({ sourceId })) await this.announce(tx, owner);
      },
    });
  }

  list(scope: Scope, query: PageQuery): Promise<Page<WarningList>> {
    return this.database.read(scope).of(WarningListRow).page(api.warningLists.list, query);
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const { organisationId, name, source } = await tx.of(WarningListRow).get(id, 'warning list');
      if (organisationId === null)
        throw Refusal.conflict(
          `${name} comes from ${source}, which the whole install shares. Remove that source`,
        );
      await tx.of(WarningListRow).delete({ id });
      await this.audit.record(tx, 'warning-list.delete', { id, name, organisationId });
      await this.announce(tx, organisationId);
    });
  }

  private async store(
    tx: Transaction,
    origin: Origin,
    lists: KnownGoodList[],
  ): Promise<{ alerts: number }> {
    const about = {
      organisationId: origin.owner,
      sourceId: origin.id,
      source: origin.name,
      updatedAt: this.clock.iso(),
    };
    if (origin.replaces) await tx.of(WarningListRow).delete({ sourceId: origin.id });
    for (const list of lists) {
      const { name, description, exact, covering, patterns } = list;
      await tx.of(WarningListRow).delete({ sourceId: origin.id, name });
      const size = entriesIn(list);
      const { id } = await tx.of(WarningListRow).insert({ ...about, name, description, size });
      await tx.of(WarningValuesRow).insert({ id, content: { exact, covering, patterns } });
    }
    await this.announce(tx, origin.owner);
    return { alerts: 0 };
  }

  private async announce(tx: Transaction, organisationId: string | null): Promise<void> {
    await this.upkeep.reconsider(tx, true);
    this.live.changed(tx, ['warningLists', 'indicators'], { organisationId });
  }
}
