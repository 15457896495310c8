import { Injectable } from '@nestjs/common';
import {
  api,
  type MonitoringLog,
  type NewWebsite,
  type Page,
  type PageQuery,
  type Website,
  type WebsiteChanges,
} from '@parapet/core';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { mapPage } from '../../platform/database/paging';
import type { Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { CheckScheduler } from './check-scheduler';
import { Checker } from './checker';
import { enabledInspections } from './schedule';
import { WebsiteAlerts } from './website-alerts';
import { afterEdit, changedColumns, newWebsite, websiteOf } from './website-state';
import { MonitoringLogRow, WebsiteRow } from './website.entity';

@Injectable()
export class WebsitesService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly scheduler: CheckScheduler,
    private readonly checker: Checker,
    private readonly alerts: WebsiteAlerts,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<Website>> {
    const page = await this.database.read(scope).of(WebsiteRow).page(api.websites.list, query);
    const now = this.clock.now();
    return mapPage(page, (site) => websiteOf(site, now));
  }

  async get(scope: Scope, id: string): Promise<Website> {
    const site = await this.database.read(scope).of(WebsiteRow).get(id, 'website');
    return websiteOf(site, this.clock.now());
  }

  create(scope: Scope, settings: NewWebsite): Promise<Website> {
    return this.database.write(scope, async (tx) => {
      const now = this.clock.now();
      const site = await tx.of(WebsiteRow).insert(newWebsite(settings, now));
      await this.recordChange(tx, 'website.create', site, settings);
      return websiteOf(site, now);
    });
  }

  update(scope: Scope, id: string, changes: WebsiteChanges): Promise<Website> {
    return this.database.write(scope, async (tx) => {
      const now = this.clock.now();
      const before = await tx.of(WebsiteRow).get(id, 'website');
      const site = afterEdit(before, changes, now);
      const columns = changedColumns(before, site);
      if (Object.keys(columns).length > 0) await tx.of(WebsiteRow).update({ id }, columns);
      if (columns.name)
        await tx.of(MonitoringLogRow).update({ websiteId: id }, { websiteName: site.name });
      if (columns.revision) tx.afterCommit(() => this.checker.callOff(id));
      await this.alerts.follow(tx, before, site);
      await this.recordChange(tx, 'website.update', site, changes);

      const website = websiteOf(site, now);
      if (columns.status)
        this.live.publish(tx, { type: 'website_status_changed', data: website }, site);
      return website;
    });
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const site = await tx.of(WebsiteRow).get(id, 'website');
      await tx.of(WebsiteRow).delete({ id });
      await this.alerts.clearAll(tx, site);
      await this.recordChange(tx, 'website.delete', site, { url: site.url });
      tx.afterCommit(() => this.checker.callOff(id));
    });
  }

  async check(scope: Scope, id: string): Promise<MonitoringLog[]> {
    const site = await this.database.write(scope, async (tx) => {
      const found = await tx.of(WebsiteRow).get(id, 'website');
      if (!found.monitoringEnabled)
        throw Refusal.conflict(`${found.name} is paused. Resume it to check it`);
      await this.audit.record(tx, 'website.check', found);
      return found;
    });
    const logs = await this.checker.check(site, enabledInspections(site));
    if (!logs)
      throw Refusal.conflict(`${site.name} was paused, changed or deleted during the check`);
    return logs;
  }

  private async recordChange(
    tx: Transaction,
    action: string,
    site: WebsiteRow,
    details: Record<string, unknown>,
  ): Promise<void> {
    await this.audit.record(tx, action, site, details);
    this.live.changed(tx, ['websites', 'monitoringLogs'], site);
    tx.afterCommit(() => this.scheduler.wake());
  }
}
