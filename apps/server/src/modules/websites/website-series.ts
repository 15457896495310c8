import { Injectable } from '@nestjs/common';
import { SECOND, TIMING_PHASES, UPTIME_WINDOWS, type Uptime } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import type { Scope } from '../../platform/database/scope';
import { labelText, type Family, type Sample } from '../../platform/metrics/exposition';
import { Series } from '../../platform/metrics/series';
import { SiteStates, type SiteState } from './site-states';

type Value = number | null | undefined;

/** One value, or one for each value of a further label. */
type Reading = (site: SiteState) => Value | Sample[];

const seconds = (milliseconds: Value): Value =>
  typeof milliseconds === 'number' ? milliseconds / SECOND : null;
const timestamp = (time: string | null): Value => (time ? Date.parse(time) / SECOND : null);

/** What the last check saw says nothing of a site that is paused or overdue. */
const current =
  (read: Reading): Reading =>
  (site) =>
    site.state === 'paused' || site.state === 'unknown' ? null : read(site);

const perWindow =
  (read: (uptime: Uptime) => Value): Reading =>
  ({ uptimes }) =>
    UPTIME_WINDOWS.map((window) => [`window="${window}"`, read(uptimes[window])]);

const UP: Partial<Record<SiteState['state'], number>> = { up: 1, retrying: 0, down: 0 };

const READINGS: Record<string, [help: string, Reading]> = {
  up: ['1 if the last check passed, 0 if it failed', ({ state }) => UP[state]],
  state: ['1 for the state that the site is in', ({ state }) => [[`state="${state}"`, 1]]],
  response_seconds: ['How long the last check took', current((site) => seconds(site.responseTime))],
  phase_seconds: [
    'How long each step of the last check took',
    current(({ timings }) =>
      TIMING_PHASES.map((phase) => [`phase="${phase}"`, seconds(timings?.[phase])]),
    ),
  ],
  status_code: ['The HTTP status of the last check', current((site) => site.statusCode)],
  certificate_expiry_timestamp_seconds: [
    'When the first certificate of the chain expires',
    (site) => timestamp(site.certificateExpiresAt),
  ],
  security_score: ['The security score, from 0 to 100', (site) => site.securityScore],
  uptime_ratio: [
    'The share of the observed time that the site was up',
    perWindow(({ percent }) => (percent === null ? null : percent / 100)),
  ],
  error_budget_remaining_seconds: [
    'The downtime that the threshold still allows; negative when overspent',
    perWindow(({ budgetLeftMs }) => seconds(budgetLeftMs)),
  ],
  last_check_timestamp_seconds: [
    'When the site was last checked',
    (site) => timestamp(site.lastCheckedAt),
  ],
};

function* samplesOf(sites: readonly [string, SiteState][], read: Reading): Iterable<Sample> {
  for (const [labels, site] of sites) {
    const reading = read(site);
    if (!Array.isArray(reading)) yield [labels, reading];
    else for (const [further, value] of reading) yield [`${labels},${further}`, value];
  }
}

@Injectable()
export class WebsiteSeries {
  constructor(
    private readonly sites: SiteStates,
    private readonly organisations: Organisations,
    series: Series,
  ) {
    series.register((scope) => this.families(scope));
  }

  private async families(scope: Scope): Promise<Family[]> {
    const owners = new Map((await this.organisations.all()).map(({ id, name }) => [id, name]));
    const sites = (await this.sites.states(scope)).map((site): [string, SiteState] => {
      const organisation = owners.get(site.organisationId) ?? '';
      return [labelText({ organisation, id: site.id, name: site.name }), site];
    });
    return Object.entries(READINGS).map(([name, [help, read]]) => ({
      name: `parapet_site_${name}`,
      help,
      samples: samplesOf(sites, read),
    }));
  }
}
