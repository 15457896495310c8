import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Organisations } from '../access/organisations';
import { Config } from '../config/config';
import { Log } from '../config/log';
import {
  Door,
  type Conversation,
  type DoorSettings,
  type OutboundRequest,
  type OutboundResponse,
} from './door';
import { hostOf, nameResolver } from './names';
import type { Reach, SocketAddress } from './reach';
import { Trust } from './trust';

const variablesSchema = z.object({
  NODE_EXTRA_CA_CERTS: z.string().optional(),
  PARAPET_PROXY_URL: z
    .url({ protocol: /^http$/, error: 'must be an address such as http://proxy.example:3128' })
    .optional(),
  PARAPET_NO_PROXY: z.string().default(''),
});

const STORE_VARIABLES = ['PARAPET_DATABASE_URL', 'PARAPET_OPENSEARCH_URL', 'PARAPET_S3_URL'];
const USUAL_PORTS: Record<string, number> = { 'http:': 80, 'postgres:': 5432, 'postgresql:': 5432 };

function ownStores({ env }: Config): DoorSettings['ownStores'] {
  return (
    STORE_VARIABLES.map((name) => env[name] ?? '')
      .filter((text) => URL.canParse(text))
      .map((text) => new URL(text))
      .map((url) => ({
        host: hostOf(url),
        port: Number(url.port || (USUAL_PORTS[url.protocol] ?? 443)),
      }))
      // PostgreSQL on a Unix socket has no host, or a path in its place.
      .filter(({ host }) => host && !host.startsWith('%'))
  );
}

function readAuthorities(file: string | undefined, log: Log): string {
  try {
    return file ? readFileSync(file, 'utf8') : '';
  } catch (err) {
    // Other programs share this variable, and Node itself only warns.
    log.warn({ err }, 'NODE_EXTRA_CA_CERTS cannot be read, so its authorities are not trusted');
    return '';
  }
}

/** The one door out: every connection that a module makes to the outside goes through here. */
@Injectable()
export class Outbound {
  private readonly door: Door;
  private readonly standIns: SocketAddress[] = [];

  constructor(
    private readonly config: Config,
    private readonly organisations: Organisations,
    log: Log,
  ) {
    const variables = config.read(variablesSchema);
    const exceptions = variables.PARAPET_NO_PROXY.toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    this.door = new Door({
      resolveName: nameResolver(),
      trust: new Trust(readAuthorities(variables.NODE_EXTRA_CA_CERTS, log)),
      proxy: variables.PARAPET_PROXY_URL
        ? { url: new URL(variables.PARAPET_PROXY_URL), exceptions }
        : null,
      ownStores: ownStores(config),
    });
  }

  /** On behalf of an organisation, which decides what may be reached. */
  async request(organisationId: string, request: OutboundRequest): Promise<OutboundResponse> {
    return this.door.request(await this.reachOf(organisationId), request);
  }

  async converse(
    organisationId: string,
    conversation: Conversation,
    work: (socket: Socket) => Promise<unknown>,
  ): Promise<void> {
    return this.door.converse(await this.reachOf(organisationId), conversation, work);
  }

  /** In demo mode, these are all that may be reached. */
  admitStandIn(standIn: SocketAddress): void {
    this.standIns.push(standIn);
  }

  private async reachOf(organisationId: string): Promise<Reach> {
    if (this.config.demo) return { kind: 'demo', standIns: this.standIns };
    const organisation = await this.organisations.find(organisationId);
    if (organisation?.operator) return { kind: 'operator' };
    return { kind: 'client', privateRanges: organisation?.privateRanges ?? [] };
  }
}
