import { Injectable } from '@nestjs/common';
import { api, DAY, type Delivery, type Page, type PageQuery } from '@parapet/core';
import { LessThan } from 'typeorm';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { titleOf, type Notice } from './notice';
import { ChannelRow, DeliveryRow } from './notification.entity';

const KEPT_FOR = 90 * DAY;

/** The deliveries: what waits to be sent, and what became of the rest. */
@Injectable()
export class Outbox {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly live: LiveBus,
    retention: Retention,
  ) {
    retention.register('deliveries', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(DeliveryRow).delete({ createdAt: LessThan(clock.iso(-KEPT_FOR)) }),
      ),
    );
  }

  list(scope: Scope, query: PageQuery): Promise<Page<Delivery>> {
    return this.database.read(scope).of(DeliveryRow).page(api.deliveries.list, query);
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
}
