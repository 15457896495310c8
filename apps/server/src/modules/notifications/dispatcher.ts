import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { DAY, HOUR, MINUTE, SECOND } from '@parapet/core';
import { In, LessThanOrEqual } from 'typeorm';
import { Log } from '../../platform/config/log';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Routines, type Routine } from '../../platform/time/routines';
import { Courier } from './courier';
import type { SendFailure } from './kinds/sender';
import { ChannelRow, DeliveryRow } from './notification.entity';

const FIRST_RETRY = 5 * SECOND;
const SLOWEST_RETRY = 15 * MINUTE;
const GIVE_UP_AFTER = DAY;

/**
 * Sends each channel's deliveries in order, so that a recovery never overtakes its outage, and
 * channels side by side, so that a dead one delays no other. A crash can repeat one, never lose it.
 */
@Injectable()
export class Dispatcher implements OnModuleDestroy {
  private readonly sending = new Map<string, Promise<void>>();
  private readonly routine: Routine;

  constructor(
    private readonly database: Database,
    private readonly courier: Courier,
    private readonly clock: Clock,
    private readonly live: LiveBus,
    private readonly log: Log,
    routines: Routines,
  ) {
    this.routine = routines.every('deliveries', SECOND, (signal) => this.turn(signal));
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.sending.values());
  }

  /** Sends what is due without waiting for the next turn. */
  wake(): void {
    this.routine.wake();
  }

  /** Stores the result of an attempt, on the delivery and on its channel. */
  async record(
    tx: Transaction,
    delivery: DeliveryRow,
    failure: SendFailure | null,
  ): Promise<DeliveryRow> {
    const now = this.clock.iso();
    const nextAttemptAt = failure && this.retryTime(delivery, failure);
    const result: Partial<DeliveryRow> = {
      attempts: delivery.attempts + 1,
      error: failure?.message ?? null,
      nextAttemptAt,
      sentAt: failure ? null : now,
      ...(!nextAttemptAt && { status: failure ? 'failed' : 'sent', notices: [] }),
    };
    await tx.of(DeliveryRow).update({ id: delivery.id }, result);
    await tx
      .of(ChannelRow)
      .update({ id: delivery.channelId }, { lastAttemptAt: now, lastError: result.error });
    this.live.changed(tx, ['channels', 'deliveries'], delivery);
    return { ...delivery, ...result };
  }

  private retryTime(
    { attempts, createdAt, nextAttemptAt }: DeliveryRow,
    { retryAfterMs }: SendFailure,
  ): string | null {
    if (retryAfterMs === null || !nextAttemptAt || createdAt < this.clock.iso(-GIVE_UP_AFTER))
      return null;
    const backOff = Math.min(FIRST_RETRY * 2 ** attempts, SLOWEST_RETRY);
    return this.clock.iso(Math.max(backOff, Math.min(retryAfterMs, HOUR)));
  }

  private async turn(signal: AbortSignal): Promise<void> {
    // Taken first: one that ends while this turn reads could otherwise be sent twice.
    const busy = new Set(this.sending.keys());
    const table = this.database.read(SYSTEM_SCOPE).of(DeliveryRow);
    const firsts = await table
      .query({ status: 'queued' })
      .select('MIN(row.id)', 'id')
      .groupBy('row.channelId')
      .getRawMany<{ id: string }>();
    if (firsts.length === 0) return;
    const due = await table.find({
      id: In(firsts.map(({ id }) => id)),
      nextAttemptAt: LessThanOrEqual(this.clock.iso()),
    });
    for (const delivery of due.filter(({ channelId }) => !busy.has(channelId))) {
      const sent = this.send(delivery, signal)
        .catch((err: unknown) => {
          if (!signal.aborted)
            this.log.error({ err, delivery: delivery.id }, 'A delivery could not be tried');
        })
        .finally(() => this.sending.delete(delivery.channelId));
      this.sending.set(delivery.channelId, sent);
    }
  }

  private async send(delivery: DeliveryRow, signal: AbortSignal): Promise<void> {
    const channels = this.database.read(SYSTEM_SCOPE).of(ChannelRow);
    const channel = await channels.findOne({ id: delivery.channelId, enabled: true });
    if (!channel) return;
    const failure = await this.courier.attempt(channel, delivery.id, delivery.notices, signal);
    await this.database.write(SYSTEM_SCOPE, (tx) => this.record(tx, delivery, failure));
    this.wake();
  }
}
