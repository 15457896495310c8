import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Injectable } from '@nestjs/common';
import { MAX_PAGE_SIZE } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Outbound } from '../../../platform/outbound/outbound';
import { SourcesService } from '../../sources/sources.service';
import type { DemoPart } from '../demo-part';

const NAME = 'Partner feed (a local stand-in)';
const HOST = '127.0.0.1';
const FEED = `# Sample data: phishing sites reported by Larkspur's partners
invoice-larkspur.example
larkspur-sso-reset.example
hxxps://docs-share[.]example/larkspur/sign-in
`;

@Injectable()
export class DemoSources implements DemoPart {
  private readonly feed = createServer((_, response) => response.end(FEED));

  constructor(
    private readonly sources: SourcesService,
    private readonly outbound: Outbound,
  ) {}

  async open(scope: Scope): Promise<void> {
    await once(this.feed.listen(0, HOST), 'listening');
    const { port } = this.feed.address() as AddressInfo;
    this.outbound.admitStandIn({ address: HOST, port });
    const asker = { scope, caller: { operator: true, grants: [] } };
    const settings = { url: `http://${HOST}:${port}/phishing.txt`, key: null, enabled: true };
    // The one from the last start points at a port that is no longer the feed's.
    const { items } = await this.sources.list(asker, { limit: MAX_PAGE_SIZE });
    const known = items.find(({ name }) => name === NAME);
    if (known) await this.sources.update(asker, known.id, settings);
    else
      await this.sources.create(asker, { ...settings, name: NAME, tlp: 'green', confidence: 0.7 });
  }

  async close(): Promise<void> {
    this.feed.closeAllConnections();
    await once(this.feed.close(), 'close');
  }
}
