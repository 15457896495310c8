import {
  byWindow,
  DAY,
  overallState,
  SECOND,
  type PublicService,
  type PublicStatus,
  type ServiceState,
  type Timeline,
  type WebsiteState,
} from '@parapet/core';
import { timelineStart } from '../websites/history/spans';
import type { SiteState, SiteStates } from '../websites/site-states';
import { listSites, publicScope, readCandidates, serviceKey } from './listing';
import type { StatusPageRow } from './status-page.entity';

const MAX_OUTAGES = 20;
const MAX_OPENINGS = 10;
const MAINTENANCE_ANNOUNCED = 14 * DAY;

const PUBLIC_STATES: Record<WebsiteState, ServiceState> = {
  up: 'up',
  retrying: 'degraded',
  down: 'down',
  maintenance: 'maintenance',
  paused: 'unknown',
  unknown: 'unknown',
};

const iso = (time: number): string => new Date(time).toISOString();

function serviceOf(page: StatusPageRow, site: SiteState, days: Timeline): PublicService {
  return {
    key: serviceKey(page.id, site.id),
    name: site.name,
    state: PUBLIC_STATES[site.state],
    responseTime: site.state === 'up' ? site.responseTime : null,
    grade: page.showGrades ? site.securityGrade : null,
    uptimes: byWindow((window) => site.uptimes[window].percent),
    upSeconds: days.map(({ upMs }) => Math.ceil(upMs / SECOND)),
    downSeconds: days.map(({ downMs }) => Math.ceil(downMs / SECOND)),
  };
}

/** Field by field: an outage's cause and a maintenance window's name were not written for strangers. */
export async function readStatus(
  reader: SiteStates,
  page: StatusPageRow,
  now: Date,
): Promise<Omit<PublicStatus, 'demo'>> {
  const { organisationId, title, description, notice, showGrades } = page;
  const scope = publicScope(organisationId);
  const listing = listSites(page, await readCandidates(reader, organisationId, page.groups));
  const names = new Map(listing.sites.map(({ id, publicName }) => [id, publicName]));
  const ids = [...names.keys()];
  const states = new Map((await reader.states(scope, ids)).map((site) => [site.id, site]));
  const sites = listing.sites.flatMap(({ id, group, publicName }) => {
    const site = states.get(id);
    return site ? { ...site, group, name: publicName } : [];
  });

  const groups = page.groups.map(({ name }) => ({ name, services: [] as PublicService[] }));
  for (const site of sites)
    groups[site.group]?.services.push(
      serviceOf(page, site, await reader.timeline(scope, site, now)),
    );
  const judged = sites.map(({ state }) => PUBLIC_STATES[state]);
  const outages = await reader.outages(scope, ids, MAX_OUTAGES);

  return {
    title,
    description,
    notice,
    showGrades,
    state: overallState(listing.omitted > 0 ? [...judged, 'unknown'] : judged),
    measuredAt: now.toISOString(),
    firstDay: iso(timelineStart('90d', now.getTime())),
    groups: groups.filter(({ services }) => services.length > 0),
    omitted: listing.omitted,
    outages: outages.map(({ websiteId, startedAt, endedAt, durationMs }) => ({
      service: names.get(websiteId) ?? '',
      startedAt,
      endedAt,
      durationMs,
    })),
    maintenance: reader
      .maintenance(sites)
      .filter(({ from }) => from < now.getTime() + MAINTENANCE_ANNOUNCED)
      .slice(0, MAX_OPENINGS)
      .map(({ from, to, sites: covered }) => ({
        services: covered.map(({ name }) => name),
        startsAt: iso(from),
        endsAt: iso(to),
      })),
  };
}
