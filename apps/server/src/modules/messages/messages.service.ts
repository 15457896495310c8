import { Injectable } from '@nestjs/common';
import { api, DAY, HOUR, type Message, type Page, type PageQuery } from '@parapet/core';
import { LessThan, MoreThan } from 'typeorm';
import { Organisations } from '../../platform/access/organisations';
import { senderOf } from '../../platform/access/peer';
import { Audit } from '../../platform/audit/audit';
import { Database, type Records, type Transaction } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import type { Notice } from '../notifications/notice';
import { Outbox } from '../notifications/outbox';
import { MessageRow } from './message.entity';

const KEPT_FOR = 365 * DAY;
const HOURLY_FROM_SENDER = 5;
const HOURLY_IN_ALL = 100;

export type Letter = Pick<Message, 'kind' | 'name' | 'email' | 'message'> & {
  company?: string;
  subject?: string;
};

// The title stays in the list of deliveries, so it holds none of the visitor's words.
function noticeOf({
  kind,
  name,
  email,
  company,
  subject,
  message,
  organisationId,
}: MessageRow): Notice {
  return {
    type: 'message',
    severity: 'info',
    title: `A new ${kind} message`,
    text: [`From ${name} <${email}>`, company ?? subject, message].filter(Boolean).join('\n'),
    path: '/inbox',
    organisationId,
    alertId: null,
  };
}

@Injectable()
export class MessagesService {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly outbox: Outbox,
    retention: Retention,
  ) {
    retention.register('messages', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(MessageRow).delete({ receivedAt: LessThan(clock.iso(-KEPT_FOR)) }),
      ),
    );
  }

  async receive(letter: Letter, ipAddress: string): Promise<void> {
    const { id } = await this.organisations.operator();
    const scope = { ...organisationScope(id), actor: { id: null, name: 'A visitor', ipAddress } };
    const sender = senderOf(ipAddress);
    // The first look keeps a flood out of the write queue; the second makes the limit exact.
    await this.ensureRoom(this.database.read(scope), sender);
    await this.database.write(scope, async (tx) => {
      await this.ensureRoom(tx, sender);
      const stored = await tx.of(MessageRow).insert({
        company: null,
        subject: null,
        ...letter,
        ipAddress,
        sender,
        receivedAt: this.clock.iso(),
        unread: true,
      });
      await this.record(tx, 'message.receive', stored);
      await this.outbox.forward(tx, noticeOf(stored));
    });
  }

  list(scope: Scope, query: PageQuery): Promise<Page<Message>> {
    return this.database.read(scope).of(MessageRow).page(api.messages.list, query);
  }

  get(scope: Scope, id: string): Promise<Message> {
    return this.database.read(scope).of(MessageRow).get(id, 'message');
  }

  mark(scope: Scope, id: string, unread: boolean): Promise<Message> {
    return this.database.write(scope, async (tx) => {
      const message = await tx.of(MessageRow).get(id, 'message');
      await tx.of(MessageRow).update({ id }, { unread });
      await this.record(tx, unread ? 'message.mark_unread' : 'message.mark_read', message);
      return { ...message, unread };
    });
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const message = await tx.of(MessageRow).get(id, 'message');
      await tx.of(MessageRow).delete({ id });
      await this.record(tx, 'message.delete', message);
    });
  }

  private async ensureRoom(records: Records, sender: string): Promise<void> {
    const limits = [
      { where: { sender }, most: HOURLY_FROM_SENDER, what: 'messages from your address' },
      { where: {}, most: HOURLY_IN_ALL, what: 'messages are arriving' },
    ];
    for (const { where, most, what } of limits) {
      const recent = await records
        .of(MessageRow)
        .query({ ...where, receivedAt: MoreThan(this.clock.iso(-HOUR)) })
        .select('row.receivedAt', 'at')
        .orderBy('row.receivedAt', 'DESC')
        .offset(most - 1)
        .limit(1)
        .getRawOne<{ at: string }>();
      if (recent) {
        throw Refusal.tooFast(what, Date.parse(recent.at) + HOUR - this.clock.now().getTime());
      }
    }
  }

  // The trail cannot be edited and outlives the message, so it holds none of the visitor's words.
  private async record(tx: Transaction, action: string, message: MessageRow): Promise<void> {
    const { id, kind, organisationId } = message;
    await this.audit.record(tx, action, { id, name: `A ${kind} message`, organisationId });
    this.live.changed(tx, ['messages'], { organisationId });
  }
}
