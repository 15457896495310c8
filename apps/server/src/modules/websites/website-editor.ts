import { Injectable } from '@nestjs/common';
import { api, fillPath, type NewWebsite, type WebsiteChanges } from '@parapet/core';
import { hashSecret, newSecret } from '../../platform/access/secrets';
import { Config } from '../../platform/config/config';
import type { Transaction } from '../../platform/database/database';
import { newId } from '../../platform/database/row';
import { currentOrganisation, SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { afterEdit, changedColumns, newWebsite, type Edited } from './after-edit';
import { CheckScheduler } from './check-scheduler';
import { Checker } from './checker';
import { SpanRow } from './history/history.entity';
import { writeHistory } from './history/history-writer';
import { InspectionReports } from './inspection-reports';
import { StoredSettings } from './stored-settings';
import { WebsiteAlerts } from './website-alerts';
import { MonitoringLogRow, WebsiteRow } from './website.entity';

export interface Edit {
  site: WebsiteRow;
  changed: boolean;
  /** When this edit gave a push monitor its token, which is stored only as a hash. */
  pushUrl?: string;
}

type Token = Pick<Edited, 'pushTokenHash'> & Pick<Edit, 'pushUrl'>;

/** Adds, changes and deletes sites inside a caller's transaction. The caller writes the audit record. */
@Injectable()
export class WebsiteEditor {
  constructor(
    private readonly config: Config,
    private readonly clock: Clock,
    private readonly live: LiveBus,
    private readonly settings: StoredSettings,
    private readonly scheduler: CheckScheduler,
    private readonly checker: Checker,
    private readonly alerts: WebsiteAlerts,
    private readonly reports: InspectionReports,
  ) {}

  async add(tx: Transaction, { pushToken, ...settings }: NewWebsite): Promise<Edit> {
    const id = newId();
    const columns = this.settings.columns(id, settings);
    const { pushTokenHash, pushUrl } = await this.tokenFor(tx, columns, null, pushToken);
    const site = newWebsite(
      id,
      currentOrganisation(tx.scope),
      { ...columns, pushTokenHash },
      this.clock.now(),
    );
    await tx.of(WebsiteRow).insert(site);
    this.announce(tx, site);
    return { site, changed: true, pushUrl };
  }

  async change(
    tx: Transaction,
    before: WebsiteRow,
    { pushToken, ...changes }: WebsiteChanges,
  ): Promise<Edit> {
    const columns = this.settings.columns(before.id, changes, before);
    const { pushTokenHash, pushUrl } = await this.tokenFor(
      tx,
      columns,
      before.pushTokenHash,
      pushToken,
    );
    return { ...(await this.store(tx, before, { ...columns, pushTokenHash })), pushUrl };
  }

  /** For changes that are valid whatever the site's other settings. */
  async store(tx: Transaction, before: WebsiteRow, changes: Partial<Edited>): Promise<Edit> {
    const transition = afterEdit(before, changes, this.clock.now());
    const { id } = before;
    const site = transition.after;
    const columns = changedColumns(before, site);
    if (Object.keys(columns).length === 0) return { site, changed: false };

    await tx.of(WebsiteRow).updateRow(site, columns);
    if (transition.ended) await writeHistory(tx, [transition]);
    if (columns.name) {
      await tx.of(MonitoringLogRow).update({ websiteId: id }, { websiteName: site.name });
      await tx.of(SpanRow).update({ websiteId: id }, { websiteName: site.name });
    }
    if (columns.revision) tx.afterCommit(() => this.checker.callOff(id));
    await this.alerts.follow(tx, before, site);
    await this.reports.followEdit(tx, before, site);
    this.announce(tx, site);
    return { site, changed: true };
  }

  async remove(tx: Transaction, site: WebsiteRow): Promise<void> {
    await this.alerts.follow(tx, site, { ...site, outageAlerted: false, certificateAlerted: null });
    await this.reports.followEdit(tx, site, { ...site, securityScanning: false });
    await tx.of(WebsiteRow).delete({ id: site.id });
    tx.afterCommit(() => this.checker.callOff(site.id));
    this.announce(tx, site);
  }

  private async tokenFor(
    tx: Transaction,
    { type }: Pick<Edited, 'type'>,
    knownHash: string | null,
    given?: string,
  ): Promise<Token> {
    if (type !== 'push') return { pushTokenHash: null };
    if (knownHash && (!given || hashSecret(given) === knownHash))
      return { pushTokenHash: knownHash };
    const token = given ?? newSecret();
    const pushTokenHash = hashSecret(token);
    if (await tx.within(SYSTEM_SCOPE).of(WebsiteRow).count({ pushTokenHash }))
      throw Refusal.invalid({ pushToken: ['Another monitor has that push token'] });
    return {
      pushTokenHash,
      pushUrl: this.config.publicUrl + fillPath(api.heartbeats.get, () => token),
    };
  }

  private announce(tx: Transaction, site: WebsiteRow): void {
    this.live.changed(tx, ['websites', 'monitoringLogs', 'outages'], site);
    tx.afterCommit(() => this.scheduler.wake());
  }
}
