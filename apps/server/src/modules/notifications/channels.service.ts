import { Injectable } from '@nestjs/common';
import {
  api,
  CHANNEL_LABELS,
  channelChangesSchema,
  DESTINATION_SCHEMAS,
  messageOf,
  ROUTING_DEFAULTS,
  type Channel,
  type ChannelChanges,
  type Delivery,
  type NewChannel,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { newId } from '../../platform/database/row';
import { currentOrganisation, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { Courier } from './courier';
import { Dispatcher } from './dispatcher';
import type { Notice } from './notice';
import { ChannelRow } from './notification.entity';
import { Outbox } from './outbox';
import { alertFilter } from './route';

/** Who is changing a channel. */
interface Editor {
  scope: Scope;
  caller: { operator: boolean };
}

@Injectable()
export class ChannelsService {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly courier: Courier,
    private readonly outbox: Outbox,
    private readonly dispatcher: Dispatcher,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  list(scope: Scope, query: PageQuery): Promise<Page<Channel>> {
    return this.database.read(scope).of(ChannelRow).page(api.channels.list, query);
  }

  create(editor: Editor, given: NewChannel): Promise<Channel> {
    const [id, destination] = [newId(), DESTINATION_SCHEMAS[given.kind].parse(given)];
    const channel: ChannelRow = {
      ...ROUTING_DEFAULTS,
      name: CHANNEL_LABELS[given.kind],
      ...channelChangesSchema.parse(given),
      id,
      organisationId: currentOrganisation(editor.scope),
      kind: given.kind,
      host: new URL(destination.url).host,
      sealedDestination: this.courier.seal(id, destination),
      lastAttemptAt: null,
      lastError: null,
      createdAt: this.clock.iso(),
    };
    return this.database.write(editor.scope, async (tx) => {
      await this.checkRouting(editor, channel);
      await tx.of(ChannelRow).insert(channel);
      return this.changed(tx, 'channel.create', channel);
    });
  }

  update(editor: Editor, id: string, changes: ChannelChanges): Promise<Channel> {
    return this.database.write(editor.scope, async (tx) => {
      const channel = { ...(await tx.of(ChannelRow).get(id, 'channel')), ...changes };
      await this.checkRouting(editor, channel);
      await tx.of(ChannelRow).update({ id }, { name: channel.name, ...changes });
      return this.changed(tx, 'channel.update', channel, changes);
    });
  }

  async remove(scope: Scope, id: string): Promise<void> {
    await this.database.write(scope, async (tx) => {
      const channel = await tx.of(ChannelRow).get(id, 'channel');
      await tx.of(ChannelRow).delete({ id });
      await this.changed(tx, 'channel.delete', channel);
    });
  }

  async test(scope: Scope, id: string): Promise<Delivery> {
    const channel = await this.database.read(scope).of(ChannelRow).get(id, 'channel');
    const notice: Notice = {
      type: 'test',
      severity: 'info',
      title: 'A test from Parapet',
      text: `${scope.actor.name} is checking that the channel ${channel.name} works.`,
      path: '/settings?tab=notifications',
      organisationId: channel.organisationId,
      alertId: null,
    };
    const deliveryId = newId();
    const failure = await this.courier.attempt(channel, deliveryId, [notice]);
    return this.database.write(scope, async (tx) => {
      await this.changed(tx, 'channel.test', await tx.of(ChannelRow).get(id, 'channel'));
      const delivery = await this.outbox.queue(tx, channel, [notice], {
        id: deliveryId,
        nextAttemptAt: null,
      });
      return this.dispatcher.record(tx, delivery, failure);
    });
  }

  private async checkRouting({ caller }: Editor, channel: ChannelRow): Promise<void> {
    try {
      alertFilter(channel.filter, this.clock.now());
    } catch (error) {
      throw Refusal.invalid({ filter: [messageOf(error)] });
    }
    const field = (['everyOrganisation', 'messages'] as const).find((name) => channel[name]);
    if (!field) return;
    if (!caller.operator)
      throw Refusal.forbidden('This needs an administrator of the whole install');
    if (channel.organisationId !== (await this.organisations.operator()).id) {
      throw Refusal.invalid({
        [field]: ["Only a channel of the operator's organisation can have this"],
      });
    }
  }

  private async changed(
    tx: Transaction,
    action: string,
    channel: ChannelRow,
    changes = {},
  ): Promise<Channel> {
    await this.audit.record(tx, action, channel, {
      kind: channel.kind,
      host: channel.host,
      ...changes,
    });
    this.live.changed(tx, ['channels', 'deliveries'], channel);
    return channel;
  }
}
