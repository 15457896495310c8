import { Injectable } from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { Organisations } from '../access/organisations';
import { Config } from '../config/config';
import { Log } from '../config/log';
import { LiveBus } from '../live/live-bus';
import { Door, type OutboundRequest, type OutboundResponse, type Passage } from './door';
import { doorSettings } from './door-settings';
import type { Reach, SocketAddress } from './reach';
import type { Trust } from './trust';

// Bounds how long a change that this server did not hear of can go unnoticed.
const PASSAGE_KEPT_FOR = 5 * SECOND;

/** The one door out: every connection that a module makes to the outside goes through here. */
@Injectable()
export class Outbound {
  private readonly door: Door;
  private readonly trust: Trust;
  private readonly standIns: SocketAddress[] = [];
  private readonly passages = new Map<string, { passage: Promise<Passage>; until: number }>();

  constructor(
    private readonly config: Config,
    private readonly organisations: Organisations,
    log: Log,
    live: LiveBus,
  ) {
    const settings = doorSettings(config, (message) => log.warn({}, message));
    this.door = new Door(settings);
    this.trust = settings.trust;
    live.announcements.subscribe((news) => {
      if (news.kind === 'changed' && news.resources.includes('organisations'))
        this.passages.clear();
    });
  }

  /** On behalf of an organisation, which decides what may be reached. */
  passage(organisationId: string): Promise<Passage> {
    const kept = this.passages.get(organisationId);
    if (kept && kept.until > performance.now()) return kept.passage;
    const passage = this.reachOf(organisationId).then((reach) => this.door.passage(reach));
    this.passages.set(organisationId, { passage, until: performance.now() + PASSAGE_KEPT_FOR });
    return passage;
  }

  async request(organisationId: string, request: OutboundRequest): Promise<OutboundResponse> {
    return (await this.passage(organisationId)).request(request);
  }

  /** Loads the root certificates, once. That holds up the whole process, so do it before timing. */
  prepareForTls(): void {
    this.trust.prepare();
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
