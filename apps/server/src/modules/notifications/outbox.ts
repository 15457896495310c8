import { Injectable } from '@nestjs/common';
import { api, DAY, SECOND, type Delivery, type Page, type PageQuery } from '@parapet/core';
import { LessThan } from 'typeorm';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { Routines } from '../../platform/time/routines';
import { senderFor } from './kinds/senders';
import { titleOf, type Notice } from './notice';
import { ChannelRow, DeliveryRow, WaitingNoticeRow } from './notification.entity';

const QUIET_FOR = 5 * SECOND;
// Longer than the shortest check interval, over which the sites of one outage fail one by one.
const LONGEST_WAIT = 90 * SECOND;
const KEPT_FOR = 90 * DAY;

/** Turns notices into deliveries: those that come close together, into one. */
@Injectable()
export class Outbox {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly live: LiveBus,
    routines: Routines,
    retention: Retention,
  ) {
    routines.every('digests', SECOND, () => this.closeDigests());
    retention.register('deliveries', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(DeliveryRow).delete({ createdAt: LessThan(clock.iso(-KEPT_FOR)) }),
      ),
    );
  }

  list(scope: Scope, query: PageQuery): Promise<Page<Delivery>> {
    return this.database.read(scope).of(DeliveryRow).page(api.deliveries.list, query);
  }

  async gather(
    tx: Transaction,
    { id: channelId, organisationId }: ChannelRow,
    notices: Notice[],
  ): Promise<void> {
    const createdAt = this.clock.iso();
    await tx
      .of(WaitingNoticeRow)
      .insertAll(notices.map((notice) => ({ organisationId, channelId, notice, createdAt })));
  }

  /** What a visitor wrote, for the channels that asked for it. */
  async forward(tx: Transaction, notice: Notice): Promise<void> {
    const wanted = { organisationId: notice.organisationId, enabled: true, messages: true };
    for (const channel of await tx.of(ChannelRow).find(wanted))
      await this.queue(tx, channel, [notice]);
  }

  async queue(
    tx: Transaction,
    channel: ChannelRow,
    notices: Notice[],
    changes: Partial<DeliveryRow> = {},
  ): Promise<DeliveryRow> {
    const { id: channelId, name: channelName, organisationId } = channel;
    // The list is read by tokens too, and one for the operator's organisation sees no client's data.
    const namesClient = notices.length === 1 && notices[0]?.organisationId !== organisationId;
    const now = this.clock.iso();
    this.live.changed(tx, ['deliveries'], channel);
    return tx.of(DeliveryRow).insert({
      organisationId,
      channelId,
      channelName,
      title: namesClient ? "About a client's alert" : titleOf(notices),
      notices,
      status: 'queued',
      attempts: 0,
      error: null,
      createdAt: now,
      nextAttemptAt: now,
      sentAt: null,
      ...changes,
    });
  }

  private async closeDigests(): Promise<void> {
    const ready = await this.database
      .read(SYSTEM_SCOPE)
      .of(WaitingNoticeRow)
      .query()
      .select('row.channelId', 'channelId')
      .groupBy('row.channelId')
      .having('MAX(row.createdAt) <= :quiet OR MIN(row.createdAt) <= :overdue', {
        quiet: this.clock.iso(-QUIET_FOR),
        overdue: this.clock.iso(-LONGEST_WAIT),
      })
      .getRawMany<{ channelId: string }>();
    for (const { channelId } of ready) {
      await this.database.write(SYSTEM_SCOPE, async (tx) => {
        const channel = await tx.of(ChannelRow).findOne({ id: channelId });
        if (!channel) return;
        const waiting = await tx.of(WaitingNoticeRow).find({ channelId }, { order: { id: 'ASC' } });
        const notices = waiting.map(({ notice }) => notice);
        for (const part of senderFor(channel.kind).split?.(notices) ?? [notices])
          await this.queue(tx, channel, part);
        await tx.of(WaitingNoticeRow).delete({ channelId });
      });
    }
  }
}
