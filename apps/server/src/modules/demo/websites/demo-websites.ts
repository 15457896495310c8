import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Injectable } from '@nestjs/common';
import {
  maintenanceSettingsSchema,
  MAX_PAGE_SIZE,
  MIN_CHECK_INTERVAL,
  WEBSITE_DEFAULTS,
} from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Outbound } from '../../../platform/outbound/outbound';
import { Clock } from '../../../platform/time/clock';
import { MaintenanceService } from '../../websites/maintenance/maintenance.service';
import { WebsitesService } from '../../websites/websites.service';
import type { DemoPart } from '../demo-part';
import { STAND_INS, type StandIn } from './stand-ins';

const HOST = '127.0.0.1';
// Real checks, made in the first seconds so that each site has a history to show.
const OPENING_CHECKS = 11;

const PATCH_NIGHT = maintenanceSettingsSchema.parse({
  name: 'Larkspur patch night (demo)',
  timeZone: 'Europe/London',
  repeat: 'weekly',
  weekdays: ['sun'],
  time: '02:30',
  durationMinutes: 60,
  tags: ['internal'],
});

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, HOST), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Small web servers on loopback, monitored like any other site. */
@Injectable()
export class DemoWebsites implements DemoPart {
  private readonly servers: Server[] = [];
  private readonly newSiteIds: string[] = [];

  constructor(
    private readonly websites: WebsitesService,
    private readonly maintenance: MaintenanceService,
    private readonly outbound: Outbound,
    private readonly clock: Clock,
  ) {}

  async open(scope: Scope): Promise<void> {
    const { items } = await this.websites.list(scope, { limit: MAX_PAGE_SIZE });
    if (items.length === 0) await this.maintenance.create(scope, PATCH_NIGHT);
    for (const standIn of STAND_INS) {
      const { name, description, path } = standIn;
      const known = items.find(
        ({ url }) => url.startsWith(`http://${HOST}:`) && url.endsWith(path),
      );
      const server = this.serve(standIn);
      const oldPort = known ? Number(new URL(known.url).port) : 0;
      const port = await listen(server, oldPort).catch(() => listen(server, 0));
      this.outbound.admitStandIn({ address: HOST, port });

      const url = `http://${HOST}:${port}${path}`;
      if (!known) {
        const settings = {
          ...WEBSITE_DEFAULTS,
          ...standIn.settings,
          url,
          name,
          description,
          checkInterval: MIN_CHECK_INTERVAL,
        };
        this.newSiteIds.push((await this.websites.create(scope, settings)).id);
      } else if (known.url !== url) await this.websites.update(scope, known.id, { url });
    }
  }

  async advance(scope: Scope, signal: AbortSignal): Promise<void> {
    // A visitor may pause or delete a site meanwhile, which ends its checks.
    await Promise.allSettled(
      this.newSiteIds.splice(0).map(async (id) => {
        for (let made = 0; made < OPENING_CHECKS && !signal.aborted; made += 1) {
          await this.websites.check(scope, id);
        }
      }),
    );
  }

  async close(): Promise<void> {
    for (const server of this.servers.splice(0)) {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    }
  }

  private serve({ name, delay, headers, isDown }: StandIn): Server {
    const started = this.clock.now().getTime();
    const server = createServer((_, response) => {
      const status = isDown?.(this.clock.now().getTime() - started) ? 503 : 200;
      const answer = setTimeout(
        () => {
          response.writeHead(status, { 'content-type': 'text/html', ...headers });
          response.end(`<!doctype html><title>${name}</title><p>A sample site of Parapet's demo.`);
        },
        randomInt(...delay),
      );
      response.on('close', () => clearTimeout(answer));
    });
    this.servers.push(server);
    return server;
  }
}
