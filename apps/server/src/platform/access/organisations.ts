import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  api,
  type Organisation,
  type OrganisationChanges,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { In, Not } from 'typeorm';
import { Audit } from '../audit/audit';
import { AuditChains } from '../audit/audit-chains';
import { Database, type Transaction } from '../database/database';
import { SYSTEM_SCOPE, type Scope } from '../database/scope';
import { Refusal } from '../http/refusal';
import { LiveBus } from '../live/live-bus';
import { Clock } from '../time/clock';
import type { Caller } from './caller';
import { nameKey } from './name-key';
import { OrganisationRow } from './organisation.entity';

const FIRST_NAME = 'Default';

@Injectable()
export class Organisations implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly chains: AuditChains,
    private readonly live: LiveBus,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      if ((await tx.of(OrganisationRow).count()) === 0) await this.insert(tx, FIRST_NAME, true);
    });
  }

  find(id: string): Promise<Organisation | null> {
    return this.database.read(SYSTEM_SCOPE).of(OrganisationRow).findOne({ id });
  }

  all(): Promise<Organisation[]> {
    const table = this.database.read(SYSTEM_SCOPE).of(OrganisationRow);
    return table.find({}, { order: { operator: 'DESC', nameKey: 'ASC' } });
  }

  /** The organisation that runs this install. */
  operator(): Promise<Organisation> {
    const table = this.database.read(SYSTEM_SCOPE).of(OrganisationRow);
    return table.query({ operator: true }).getOneOrFail();
  }

  list(caller: Caller, scope: Scope, query: PageQuery): Promise<Page<Organisation>> {
    const granted = { id: In(caller.grants.map(({ id }) => id)) };
    return this.database
      .read(scope)
      .of(OrganisationRow)
      .page(api.organisations.list, query, granted);
  }

  create(scope: Scope, name: string): Promise<Organisation> {
    return this.database.write(scope, async (tx) => {
      const created = await this.insert(tx, name, false);
      await this.recordChange(tx, 'organisation.create', created);
      return created;
    });
  }

  async update(tx: Transaction, id: string, changes: OrganisationChanges): Promise<Organisation> {
    const changed = { ...(await tx.of(OrganisationRow).get(id, 'organisation')), ...changes };
    await this.ensureNameIsFree(tx, changed.name, id);
    const { name, privateRanges } = changed;
    await tx.of(OrganisationRow).update({ id }, { name, nameKey: nameKey(name), privateRanges });
    await this.recordChange(tx, 'organisation.update', changed, changes);
    return changed;
  }

  private async insert(tx: Transaction, name: string, operator: boolean): Promise<Organisation> {
    await this.ensureNameIsFree(tx, name);
    const created = await tx.of(OrganisationRow).insert({
      name,
      nameKey: nameKey(name),
      operator,
      privateRanges: [],
      createdAt: this.clock.iso(),
    });
    await this.chains.begin(tx, created.id);
    return created;
  }

  private async ensureNameIsFree(tx: Transaction, name: string, ownId = ''): Promise<void> {
    if (await tx.of(OrganisationRow).count({ nameKey: nameKey(name), id: Not(ownId) })) {
      const message = `There is already an organisation called ${name}`;
      throw Refusal.conflict(message, { name: [message] });
    }
  }

  private async recordChange(
    tx: Transaction,
    action: string,
    { id, name }: Organisation,
    details = {},
  ): Promise<void> {
    const asInstall = tx.within({ ...tx.scope, organisationIds: 'all' });
    await this.audit.record(asInstall, action, { id, name, organisationId: id }, details);
    this.live.accessChanged(tx);
    // The operator's staff see it too, whichever organisation they have chosen.
    this.live.changed(tx, ['organisations', 'session'], { organisationId: null });
  }
}
