import { Injectable } from '@nestjs/common';
import {
  api,
  type DnsQuery,
  type Measure,
  type NetworkOverview,
  type NetworkSession,
  type NetworkSessionDetail,
  type NetworkSummary,
  type Page,
  type PageQuery,
  type Predicate,
  type TrafficFilters,
} from '@parapet/core';
import type { Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { CapturesService } from '../captures/captures.service';
import { allOf, is } from './conditions';
import { EventList } from './event-list';
import { lookupMeanings, LOOKUPS_BY_ANSWER, lookupsIn, lookupsOf } from './lookups';
import { COUNT, overviewOf } from './overview';
import { lookupBefore, recordsOf } from './related';
import { BEGUN, ENCRYPTED, sessionMeanings, sessionOf, SESSIONS } from './sessions';
import { ThreatsService } from './threats/threats.service';
import { TrafficReader } from './traffic';

type ListQuery = PageQuery & TrafficFilters;

const PACKETS: Measure = { kind: 'sum', field: 'network.packets', name: 'packets' };

/** Sessions and lookups are views of the stored events. */
@Injectable()
export class NetworkService {
  constructor(
    private readonly reader: TrafficReader,
    private readonly threats: ThreatsService,
    private readonly captures: CapturesService,
    private readonly clock: Clock,
  ) {}

  async sessions(scope: Scope, query: ListQuery, gone: AbortSignal): Promise<Page<NetworkSession>> {
    const suspicion = await this.threats.suspicion(scope);
    const meanings = sessionMeanings(suspicion);
    const list = new EventList(api.networkSessions.list.list, meanings, query, this.clock.now());
    return this.reader.read(scope, query, gone, async (traffic) => {
      const page = await list.page(traffic, SESSIONS);
      const items = page.items.map((flow) => sessionOf(flow, traffic.ownerOf(flow), suspicion));
      return { ...page, items };
    });
  }

  async session(scope: Scope, id: string, gone: AbortSignal): Promise<NetworkSessionDetail> {
    const [flow, owner] = await this.reader.read(scope, {}, gone, async (traffic) => {
      const [found] = (await traffic.search(allOf(is('event.id', id), SESSIONS), { limit: 1 }))
        .items;
      if (!found) throw Refusal.notFound(`session with the id ${id}`);
      return [found, traffic.ownerOf(found)] as const;
    });
    // Two organisations may use the same private addresses.
    const own = { ...scope, organisationId: owner, organisationIds: [owner] };
    const suspicion = await this.threats.suspicion(own);
    const session = sessionOf(flow, owner, suspicion);
    const threats = await this.threats.find(own, session.alertIds);
    const capture = await this.captures.fileOf(own, id);
    return this.reader.read(own, {}, gone, async (traffic) => {
      const { items: records, total: recordCount } = await recordsOf(traffic, flow, session);
      const [lookup = null] = await lookupsOf(
        traffic,
        await lookupBefore(traffic, session),
        suspicion,
      );
      return { ...session, capture, lookup, records, recordCount, threats };
    });
  }

  async lookups(scope: Scope, query: ListQuery, gone: AbortSignal): Promise<Page<DnsQuery>> {
    const suspicion = await this.threats.suspicion(scope);
    const meanings = lookupMeanings(suspicion);
    const list = new EventList(api.dnsQueries.list.list, meanings, query, this.clock.now());
    const isOfAnswers = list.named.has('resolvedIP') || list.named.has('responseCode');
    return this.reader.read(scope, query, gone, async (traffic) => {
      const rows = isOfAnswers ? LOOKUPS_BY_ANSWER : await lookupsIn(traffic);
      const page = await list.page(traffic, rows);
      return { ...page, items: await lookupsOf(traffic, page.items, suspicion) };
    });
  }

  async summary(scope: Scope, gone: AbortSignal): Promise<NetworkSummary> {
    const suspicion = await this.threats.suspicion(scope);
    const threats = await this.threats.count(scope);
    return this.reader.read(scope, {}, gone, async (traffic) => {
      async function measure(of: Predicate, by = COUNT): Promise<number | null> {
        const { items } = await traffic.group(of, { by: [], measures: [by] }, 1);
        const value = items[0]?.[by.name];
        return typeof value === 'number' ? value : null;
      }
      const lookups = await lookupsIn(traffic);
      const sessions = (await measure(BEGUN)) ?? 0;
      return {
        ...threats,
        sessions,
        packets: sessions === 0 ? 0 : await measure(SESSIONS, PACKETS),
        encrypted: (await measure(allOf(BEGUN, ENCRYPTED))) ?? 0,
        lookups: (await measure(lookups)) ?? 0,
        suspiciousLookups: (await measure(allOf(lookups, suspicion.lookups()))) ?? 0,
      };
    });
  }

  overview(scope: Scope, filters: TrafficFilters, gone: AbortSignal): Promise<NetworkOverview> {
    return this.reader.read(scope, filters, gone, overviewOf);
  }
}
