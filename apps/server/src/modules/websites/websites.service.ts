import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  api,
  WEBSITE_DEFAULTS,
  WEBSITE_STATES,
  type MonitoringLog,
  type NewWebsite,
  type Page,
  type PageQuery,
  type Website,
  type WebsiteChanges,
  type WebsiteReport,
  type WebsiteState,
  type WebsiteSummary,
} from '@parapet/core';
import { Raw } from 'typeorm';
import { newSecret } from '../../platform/access/secrets';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Checker } from './checker';
import { describeSite, describeSites } from './describe';
import { enabledInspections } from './schedule';
import { hideSecrets } from './secrets';
import { WebsiteEditor, type Edit } from './website-editor';
import { WebsiteReportRow, WebsiteRow } from './website.entity';

@Injectable()
export class WebsitesService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly editor: WebsiteEditor,
    private readonly checker: Checker,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<Website>> {
    const records = this.database.read(scope);
    const page = await records.of(WebsiteRow).page(api.websites.list, query);
    return { ...page, items: await describeSites(records, page.items, this.clock.now()) };
  }

  async get(scope: Scope, id: string): Promise<Website> {
    const records = this.database.read(scope);
    return describeSite(records, await records.of(WebsiteRow).get(id, 'website'), this.clock.now());
  }

  async report(scope: Scope, id: string): Promise<WebsiteReport> {
    const records = this.database.read(scope);
    await records.of(WebsiteRow).get(id, 'website');
    return (
      (await records.of(WebsiteReportRow).findOne({ id })) ?? { certificate: null, security: null }
    );
  }

  async summary(scope: Scope): Promise<WebsiteSummary> {
    const sites = this.database.read(scope).of(WebsiteRow);
    const byState = await sites.countBy('state');
    const states = Object.fromEntries(
      WEBSITE_STATES.map((state) => [state, byState.get(state) ?? 0]),
    ) as Record<WebsiteState, number>;
    const byTag = new Map<string, number>();
    for (const [tags, count] of await sites.countBy('tags', {
      tags: Raw((column) => `${column} <> '[]'`),
    }))
      for (const tag of JSON.parse(tags) as string[]) byTag.set(tag, (byTag.get(tag) ?? 0) + count);
    return {
      total: [...byState.values()].reduce((sum, count) => sum + count, 0),
      states,
      tags: [...byTag]
        .map(([tag, count]) => ({ tag, count }))
        .sort((a, b) => b.count - a.count || (a.tag < b.tag ? -1 : 1)),
    };
  }

  create(scope: Scope, settings: NewWebsite): Promise<Website> {
    return this.database.write(scope, async (tx) =>
      this.recordEdit(tx, 'website.create', await this.editor.add(tx, settings), settings),
    );
  }

  update(scope: Scope, id: string, changes: WebsiteChanges): Promise<Website> {
    return this.database.write(scope, async (tx) => {
      const before = await tx.of(WebsiteRow).get(id, 'website');
      const edit = await this.editor.change(tx, before, changes);
      const { pushUrl, ...website } = await this.recordEdit(tx, 'website.update', edit, changes);
      if (website.state !== before.state)
        this.live.publish(tx, { type: 'website_status_changed', data: website }, before);
      return { ...website, pushUrl };
    });
  }

  renewPushUrl(scope: Scope, id: string): Promise<{ pushUrl?: string }> {
    return this.database.write(scope, async (tx) => {
      const site = await tx.of(WebsiteRow).get(id, 'website');
      if (site.type !== 'push') throw Refusal.conflict(`${site.name} is not a push monitor`);
      await this.audit.record(tx, 'website.renew-push-url', site);
      return this.editor.change(tx, site, { pushToken: newSecret() });
    });
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const site = await tx.of(WebsiteRow).get(id, 'website');
      await this.editor.remove(tx, site);
      await this.audit.record(tx, 'website.delete', site, { url: site.url });
    });
  }

  async check(scope: Scope, id: string): Promise<MonitoringLog[]> {
    const site = await this.database.write(scope, async (tx) => {
      const found = await tx.of(WebsiteRow).get(id, 'website');
      if (!found.monitoringEnabled)
        throw Refusal.conflict(`${found.name} is paused. Resume it to check it`);
      if (found.type === 'push')
        throw Refusal.conflict(
          `${found.name} is a push monitor: its job calls Parapet, so there is nothing to ask`,
        );
      await this.audit.record(tx, 'website.check', found);
      return found;
    });
    const logs = await this.checker.check(site, enabledInspections(site));
    if (!logs)
      throw Refusal.conflict(`${site.name} was paused, changed or deleted during the check`);
    return logs;
  }

  private async recordEdit(
    tx: Transaction,
    action: string,
    { site, pushUrl }: Edit,
    given: WebsiteChanges,
  ): Promise<Website> {
    const isDefault = ([field, value]: [string, unknown]): boolean =>
      action === 'website.create' &&
      isDeepStrictEqual(value, WEBSITE_DEFAULTS[field as keyof typeof WEBSITE_DEFAULTS]);
    const details = Object.entries(hideSecrets(given)).filter(
      (entry) => entry[0] !== 'pushToken' && !isDefault(entry),
    );
    await this.audit.record(tx, action, site, Object.fromEntries(details));
    return { ...(await describeSite(tx, site, this.clock.now())), pushUrl };
  }
}
