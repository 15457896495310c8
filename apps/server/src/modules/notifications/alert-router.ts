import { Injectable } from '@nestjs/common';
import {
  api,
  compileMatcher,
  MINUTE,
  parseQuery,
  SECOND,
  SEVERITIES,
  type Alert,
} from '@parapet/core';
import { In, IsNull, LessThanOrEqual, MoreThan, Not } from 'typeorm';
import { Organisations } from '../../platform/access/organisations';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { Routines } from '../../platform/time/routines';
import { AlertsService } from '../alerts/alerts.service';
import { noticeOf, type Notice } from './notice';
import { ChannelRow, ToldAlertRow } from './notification.entity';
import { Outbox } from './outbox';

/** Throws a `QueryError` for a filter that does not parse. */
export function alertFilter(filter: string, now: Date): (alert: Alert) => boolean {
  const { fields } = api.alerts.list.list;
  return compileMatcher(parseQuery(filter, { fields, strict: true, now }), fields);
}

/** Decides which channels hear of an alert, in the transaction that changes it. */
@Injectable()
export class AlertRouter {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly outbox: Outbox,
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

    for (const channel of channels.filter(({ enabled }) => enabled)) {
      const heard = new Set(
        told.filter(({ channelId }) => channelId === channel.id).map(({ alertId }) => alertId),
      );
      const notice = (type: Notice['type'], alert: Alert): Notice =>
        noticeOf(
          type,
          alert,
          alert.organisationId === channel.organisationId
            ? undefined
            : names.get(alert.organisationId),
        );
      // An alert that has grown worse may only now be for this channel.
      const news = alerts.filter(this.wantedBy(channel)).filter(({ id }) => !heard.has(id));
      const closed = alerts.filter(
        ({ id, status }) => channel.recoveries && status === 'closed' && heard.has(id),
      );
      await this.outbox.gather(tx, channel, [
        ...news.map((alert) => notice('opened', alert)),
        ...closed.map((alert) => notice('closed', alert)),
      ]);
      const ofChannel = {
        organisationId: channel.organisationId,
        channelId: channel.id,
        toldAt: this.clock.iso(),
      };
      await tx.of(ToldAlertRow).insertAll(
        news.map((alert) => ({
          ...ofChannel,
          alertId: alert.id,
          reminder: notice('reminder', alert),
        })),
      );
    }

    const thatAre = (wanted: Alert['status']): string[] =>
      alerts.filter(({ status }) => status === wanted).map(({ id }) => id);
    await tx.of(ToldAlertRow).update({ alertId: In(thatAre('acknowledged')) }, { reminder: null });
    await tx.of(ToldAlertRow).delete({ alertId: In(thatAre('closed')) });
  }

  private wantedBy(channel: ChannelRow): (alert: Alert) => boolean {
    const passes = alertFilter(channel.filter, this.clock.now());
    return (alert) =>
      alert.status === 'open' &&
      (channel.everyOrganisation || alert.organisationId === channel.organisationId) &&
      SEVERITIES.indexOf(alert.severity) >= SEVERITIES.indexOf(channel.minSeverity) &&
      passes(alert);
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
        await this.outbox.gather(tx, channel, reminders);
        await tx.of(ToldAlertRow).update(open, { toldAt: this.clock.iso() });
      });
    }
  }
}
