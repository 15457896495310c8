import { Injectable } from '@nestjs/common';
import {
  api,
  type MaintenanceSettings,
  type MaintenanceWindow,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { isTimeZone } from '@parapet/engines';
import { In } from 'typeorm';
import { Audit } from '../../../platform/audit/audit';
import { inChunks } from '../../../platform/database/chunks';
import { Database, type Records, type Transaction } from '../../../platform/database/database';
import { mapPage } from '../../../platform/database/paging';
import { currentOrganisation, type Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { WebsiteRow } from '../website.entity';
import { MaintenanceCalendar } from './calendar';
import { MaintenanceWindowRow } from './maintenance.entity';
import { nextOpening } from './openings';

export type StoredWindow = MaintenanceSettings & { id: string };

const NOUN = 'maintenance window';
const MAX_WINDOWS = 500;

function ensureZone(zone: string): void {
  if (!isTimeZone(zone))
    throw Refusal.invalid({
      timeZone: [`"${zone}" is not a time zone. Use a name such as Europe/Berlin`],
    });
}

async function existingSites(
  tx: Transaction,
  organisationId: string,
  ids: string[],
): Promise<Set<string>> {
  const found = new Set<string>();
  for (const chunk of inChunks(ids)) {
    const query = tx.of(WebsiteRow).query({ organisationId, id: In(chunk) });
    for (const { id } of await query.select('row.id').getMany()) found.add(id);
  }
  return found;
}

/** Leaves out the sites that were deleted since `before` named them, and refuses any other stranger. */
async function checked(
  tx: Transaction,
  settings: MaintenanceSettings,
  before: Pick<MaintenanceWindowRow, 'organisationId' | 'websiteIds'>,
): Promise<MaintenanceSettings> {
  ensureZone(settings.timeZone);
  const existing = await existingSites(tx, before.organisationId, settings.websiteIds);
  const stranger = settings.websiteIds.find(
    (id) => !existing.has(id) && !before.websiteIds.includes(id),
  );
  if (stranger)
    throw Refusal.invalid({ websiteIds: [`There is no website with the id ${stranger}`] });
  return { ...settings, websiteIds: [...existing] };
}

@Injectable()
export class MaintenanceService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly calendar: MaintenanceCalendar,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<MaintenanceWindow>> {
    const table = this.database.read(scope).of(MaintenanceWindowRow);
    return mapPage(await table.page(api.maintenanceWindows.list, query), (row) =>
      this.describe(row),
    );
  }

  async create(scope: Scope, settings: MaintenanceSettings): Promise<MaintenanceWindow> {
    return this.describe(await this.write(scope, (tx) => this.add(tx, settings)));
  }

  async update(
    scope: Scope,
    id: string,
    settings: MaintenanceSettings,
  ): Promise<MaintenanceWindow> {
    return this.describe(await this.write(scope, (tx) => this.replace(tx, id, settings)));
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.write(scope, (tx) => this.delete(tx, id));
  }

  all(records: Records): Promise<StoredWindow[]> {
    return records.of(MaintenanceWindowRow).find({}, { order: { createdAt: 'ASC' } });
  }

  async add(tx: Transaction, given: MaintenanceSettings): Promise<MaintenanceWindowRow> {
    const organisationId = currentOrganisation(tx.scope);
    const table = tx.of(MaintenanceWindowRow);
    if ((await table.count({ organisationId })) >= MAX_WINDOWS)
      throw Refusal.conflict(`An organisation may have at most ${MAX_WINDOWS} maintenance windows`);
    const settings = await checked(tx, given, { organisationId, websiteIds: [] });
    const window = await table.insert({ ...settings, createdAt: this.clock.iso() });
    await this.recordChange(tx, 'maintenance.create', window, settings);
    return window;
  }

  async replace(
    tx: Transaction,
    id: string,
    given: MaintenanceSettings,
  ): Promise<MaintenanceWindowRow> {
    const before = await tx.of(MaintenanceWindowRow).get(id, NOUN);
    const settings = await checked(tx, given, before);
    await tx.of(MaintenanceWindowRow).update({ id }, settings);
    const window = { ...before, ...settings };
    await this.recordChange(tx, 'maintenance.update', window, settings);
    return window;
  }

  async delete(tx: Transaction, id: string): Promise<void> {
    const window = await tx.of(MaintenanceWindowRow).get(id, NOUN);
    await tx.of(MaintenanceWindowRow).delete({ id });
    await this.recordChange(tx, 'maintenance.delete', window);
  }

  /** In force by the time that it is answered. */
  private async write<T>(scope: Scope, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const result = await this.database.write(scope, work);
    await this.calendar.refresh();
    return result;
  }

  private async recordChange(
    tx: Transaction,
    action: string,
    window: MaintenanceWindowRow,
    details = {},
  ): Promise<void> {
    await this.audit.record(tx, action, window, details);
    this.live.changed(tx, ['maintenanceWindows'], window);
  }

  private describe(window: MaintenanceWindowRow): MaintenanceWindow {
    const now = this.clock.now().getTime();
    const opening = window.enabled ? nextOpening(window, now) : null;
    return {
      ...window,
      active: opening !== null && opening.from <= now,
      startsAt: opening && new Date(opening.from).toISOString(),
      endsAt: opening && new Date(opening.to).toISOString(),
    };
  }
}
