import { Injectable } from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { In, IsNull, Not } from 'typeorm';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { Routines } from '../../platform/time/routines';
import { FOR_A_FEW, isDue } from './digest-timing';
import { Dispatcher } from './dispatcher';
import { senderFor } from './kinds/senders';
import type { Notice } from './notice';
import { ChannelRow, ToldAlertRow, WaitingNoticeRow } from './notification.entity';
import { Outbox } from './outbox';

const IDS_PER_STATEMENT = 1000;

/** Holds a channel's notices for a moment, so that those that come together go as one message. */
@Injectable()
export class Digests {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly dispatcher: Dispatcher,
    private readonly clock: Clock,
    routines: Routines,
  ) {
    routines.every('digests', SECOND, () => this.closeDue());
  }

  async gather(tx: Transaction, channel: ChannelRow, notices: Notice[]): Promise<void> {
    const { id: channelId, organisationId } = channel;
    const createdAt = this.clock.iso();
    await tx
      .of(WaitingNoticeRow)
      .insertAll(notices.map((notice) => ({ organisationId, channelId, notice, createdAt })));
  }

  async closeDue(): Promise<void> {
    const candidates = await this.database
      .read(SYSTEM_SCOPE)
      .of(WaitingNoticeRow)
      .query()
      .select('row.channelId', 'channelId')
      .groupBy('row.channelId')
      .having('MAX(row.createdAt) <= :quiet OR MIN(row.createdAt) <= :overdue', {
        quiet: this.clock.iso(-FOR_A_FEW.quiet),
        overdue: this.clock.iso(-FOR_A_FEW.longest),
      })
      .getRawMany<{ channelId: string }>();
    for (const { channelId } of candidates) {
      await this.database.write(SYSTEM_SCOPE, (tx) => this.close(tx, channelId));
      this.dispatcher.wake();
    }
  }

  private async close(tx: Transaction, channelId: string): Promise<void> {
    const channel = await tx.of(ChannelRow).findOne({ id: channelId });
    const waiting = await tx.of(WaitingNoticeRow).find({ channelId }, { order: { id: 'ASC' } });
    const unfinished = await this.unfinishedOf(tx, channelId);
    if (!channel || !isDue(waiting, unfinished, this.clock.now())) return;

    const notices = waiting.map(({ notice }) => notice);
    for (const part of senderFor(channel.kind).split?.(notices, unfinished) ?? [notices]) {
      const { id: digestId } = await this.outbox.queue(tx, channel, part);
      const opened = part.filter(({ type }) => type === 'opened').map(({ alertId }) => alertId);
      if (opened.length < 2) continue;
      for (let at = 0; at < opened.length; at += IDS_PER_STATEMENT) {
        const alertId = In(opened.slice(at, at + IDS_PER_STATEMENT));
        await tx.of(ToldAlertRow).update({ channelId, alertId }, { digestId });
      }
    }
    await tx.of(WaitingNoticeRow).delete({ channelId });
  }

  private async unfinishedOf(tx: Transaction, channelId: string): Promise<Set<string>> {
    const rows = await tx
      .of(ToldAlertRow)
      .query({ channelId, digestId: Not(IsNull()) })
      .select('row.digestId', 'digestId')
      .groupBy('row.digestId')
      .getRawMany<{ digestId: string }>();
    return new Set(rows.map(({ digestId }) => digestId));
  }
}
