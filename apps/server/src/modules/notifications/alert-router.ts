import { Injectable } from '@nestjs/common';
import { MINUTE, SECOND, type Alert } from '@parapet/core';
import { In, IsNull, LessThanOrEqual, MoreThan, Not } from 'typeorm';
import { Organisations } from '../../platform/access/organisations';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { Routines } from '../../platform/time/routines';
import { AlertsService } from '../alerts/alerts.service';
import { Digests } from './digests';
import { noticeOf, type Notice } from './notice';
import { ChannelRow, ToldAlertRow } from './notification.entity';
import { isWorse, routeOf } from './route';

/** Decides which channels hear of an alert, in the transaction that changes it. */
@Injectable()
export class AlertRouter {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly digests: Digests,
    private readonly clock: Clock,
    alerts: AlertsService,
    routines: Routines,
  ) {
    alerts.watch((tx, changed) => this.route(tx.within(SYSTEM_SCOPE), changed));
    routines.every('reminders', SECOND, () => this.remind());
  }

  private async route(tx: Transaction, alerts: readonly Alert[]): Promise<void> {
    const owners = [...new Set(alerts.map(({ organisationId }) => organisationId))];
    const channels = await tx
      .of(ChannelRow)
      .find([{ organisationId: In(owners) }, { everyOrganisation: true }]);
    if (channels.length === 0) return;
    const told = await tx.of(ToldAlertRow).find({ alertId: In(alerts.map(({ id }) => id)) });
    const names = new Map<string, string | undefined>();
    for (const id of owners) names.set(id, (await this.organisations.find(id))?.name);

    for (const channel of channels) {
      const heard = told.filter(({ channelId }) => channelId === channel.id);
      await this.tell(tx, channel, alerts, new Map(heard.map((row) => [row.alertId, row])), names);
    }

    const thatAre = (wanted: Alert['status']): string[] =>
      alerts.filter(({ status }) => status === wanted).map(({ id }) => id);
    await tx.of(ToldAlertRow).update({ alertId: In(thatAre('acknowledged')) }, { reminder: null });
    await tx.of(ToldAlertRow).delete({ alertId: In(thatAre('closed')) });
  }

  private async tell(
    tx: Transaction,
    channel: ChannelRow,
    alerts: readonly Alert[],
    heard: Map<string, ToldAlertRow>,
    clientNames: Map<string, string | undefined>,
  ): Promise<void> {
    const { id: channelId, organisationId } = channel;
    const notice = (type: Notice['type'], alert: Alert): Notice => {
      const isOwn = alert.organisationId === organisationId;
      const clientName = isOwn ? undefined : clientNames.get(alert.organisationId);
      return {
        ...noticeOf(type, alert, clientName),
        digestId: heard.get(alert.id)?.digestId ?? undefined,
      };
    };
    const wanted = channel.enabled ? alerts.filter(routeOf(channel, this.clock.now())) : [];
    // An alert that has grown worse may only now be for this channel.
    const news = wanted.filter(({ id, status }) => status === 'open' && !heard.has(id));
    const worse = wanted.filter(
      ({ id, status, severity }) =>
        status !== 'closed' && isWorse(severity, heard.get(id)?.severity ?? severity),
    );
    // Even while it is paused, or a pager would keep its incident open for ever.
    const closed = alerts.filter(
      ({ id, status }) => channel.recoveries && status === 'closed' && heard.has(id),
    );
    await this.digests.gather(tx, channel, [
      ...news.map((alert) => notice('opened', alert)),
      ...worse.map((alert) => notice('worsened', alert)),
      ...closed.map((alert) => notice('closed', alert)),
    ]);

    const told = (alert: Alert): Pick<ToldAlertRow, 'severity' | 'toldAt' | 'reminder'> => ({
      severity: alert.severity,
      toldAt: this.clock.iso(),
      reminder: notice('reminder', alert),
    });
    await tx.of(ToldAlertRow).insertAll(
      news.map((alert) => ({
        ...told(alert),
        organisationId,
        channelId,
        alertId: alert.id,
        digestId: null,
      })),
    );
    for (const alert of worse) {
      await tx.of(ToldAlertRow).update({ channelId, alertId: alert.id }, told(alert));
    }
  }

  private async remind(): Promise<void> {
    const records = this.database.read(SYSTEM_SCOPE);
    for (const channel of await records
      .of(ChannelRow)
      .find({ enabled: true, reminderMinutes: MoreThan(0) })) {
      const open = { channelId: channel.id, reminder: Not(IsNull()) };
      const toldAt = LessThanOrEqual(this.clock.iso(-channel.reminderMinutes * MINUTE));
      if (!(await records.of(ToldAlertRow).findOne({ ...open, toldAt }))) continue;
      // All of them at once, so that a channel gets one reminder in each period.
      await this.database.write(SYSTEM_SCOPE, async (tx) => {
        const reminders = (await tx.of(ToldAlertRow).find(open)).flatMap(
          ({ reminder }) => reminder ?? [],
        );
        await this.digests.gather(tx, channel, reminders);
        await tx.of(ToldAlertRow).update(open, { toldAt: this.clock.iso() });
      });
    }
  }
}
