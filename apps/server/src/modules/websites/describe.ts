import { byWindow, uptimeOf, type Website } from '@parapet/core';
import type { Records } from '../../platform/database/database';
import { readTotals, type WindowTotals } from './history/uptime-reader';
import { isStale } from './schedule';
import { shownSettings } from './stored-settings';
import type { WebsiteRow } from './website.entity';

const UNOBSERVED = byWindow(() => ({ upMs: 0, downMs: 0 }));

// Field by field, because a push goes out without passing its schema.
function websiteOf(site: WebsiteRow, totals: WindowTotals, now: Date): Website {
  const uptimes = byWindow((window) => uptimeOf(totals[window], window, site.uptimeThreshold));
  return {
    id: site.id,
    organisationId: site.organisationId,
    classification: site.classification,
    ...shownSettings(site),
    status: site.status,
    state: site.state,
    stale: isStale(site, now),
    consecutiveFailures: site.consecutiveFailures,
    lastCheckedAt: site.lastCheckedAt,
    nextCheckAt: site.nextCheckAt,
    responseTime: site.responseTime,
    timings: site.timings,
    address: site.address,
    statusCode: site.statusCode,
    errorMessage: site.errorMessage,
    uptime: uptimes['24h'].percent,
    belowThreshold: uptimes['24h'].belowThreshold,
    uptimes,
    securityScore: site.securityScore,
    securityGrade: site.securityGrade,
    certificateExpiresAt: site.certificateExpiresAt,
    certificateProblem: site.certificateProblem,
    recentChecks: site.recentChecks.map(([at, status, responseTime]) => ({
      checkedAt: new Date(at).toISOString(),
      status,
      responseTime,
    })),
    createdAt: site.createdAt,
  };
}

/** Sites as the API shows them, in the same order. */
export async function describeSites(
  records: Records,
  sites: readonly WebsiteRow[],
  now: Date,
): Promise<Website[]> {
  const totals = await readTotals(records, sites, now);
  return sites.map((site, index) => websiteOf(site, totals[index] ?? UNOBSERVED, now));
}

export async function describeSite(
  records: Records,
  site: WebsiteRow,
  now: Date,
): Promise<Website> {
  const [totals = UNOBSERVED] = await readTotals(records, [site], now);
  return websiteOf(site, totals, now);
}
