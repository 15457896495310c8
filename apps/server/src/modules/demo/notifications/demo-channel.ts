import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Injectable } from '@nestjs/common';
import { MAX_PAGE_SIZE } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Outbound } from '../../../platform/outbound/outbound';
import { ChannelsService } from '../../notifications/channels.service';
import type { DemoPart } from '../demo-part';

const NAME = 'On-call chat (a local stand-in)';
const HOST = '127.0.0.1';

@Injectable()
export class DemoChannel implements DemoPart {
  private readonly receiver = createServer((request, response) =>
    request.resume().on('end', () => response.end('ok')),
  );

  constructor(
    private readonly channels: ChannelsService,
    private readonly outbound: Outbound,
  ) {}

  async open(scope: Scope): Promise<void> {
    await once(this.receiver.listen(0, HOST), 'listening');
    const { port } = this.receiver.address() as AddressInfo;
    this.outbound.admitStandIn({ address: HOST, port });
    // The one from the last start points at a port that is no longer the receiver's.
    const { items } = await this.channels.list(scope, { limit: MAX_PAGE_SIZE });
    for (const { id } of items.filter(({ name }) => name === NAME))
      await this.channels.remove(scope, id);
    const channel = {
      kind: 'slack',
      name: NAME,
      url: `http://${HOST}:${port}/`,
      messages: true,
    } as const;
    await this.channels.create({ scope, caller: { operator: true } }, channel);
  }

  async close(): Promise<void> {
    this.receiver.closeAllConnections();
    await once(this.receiver.close(), 'close');
  }
}
