import { deleteWebsite, monitoringLogsView, websitesView } from '@parapet/api-client';
import { api } from '@parapet/core';
import { RECENT_CHECKS, websiteDetails } from '../../details/website';
import type { Context } from '../context';
import { EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';

interface AddInput {
  url: string;
  name?: string;
  interval?: number;
  threshold?: number;
}

// An address with no host is refused for itself, and should not be blamed on its name as well.
const hostOf = (url: string): string => (URL.canParse(url) && new URL(url).host) || 'Website';

export async function addSite({ client, output }: Context, input: AddInput): Promise<void> {
  const { url, name = hostOf(url), interval: checkInterval, threshold: uptimeThreshold } = input;
  const site = await client.call(api.websites.create, {
    body: { url, name, checkInterval, uptimeThreshold },
  });
  output.done(`Monitoring ${site.name}, every ${site.checkInterval} seconds`);
  output.row(websitesView, site);
}

export const listSites = listing(websitesView);

export async function showSite({ client, output }: Context, params: { id: string }): Promise<void> {
  const site = await client.call(api.websites.get, { params });
  const query = { websiteId: site.id, limit: RECENT_CHECKS };
  const logs = await client.call(api.monitoringLogs.list, { query });
  output.details(site, websiteDetails(site, logs));
}

export async function checkSite(context: Context, params: { id: string }): Promise<ExitStatus> {
  const logs = await context.client.call(api.websites.check, { params });
  // The time is now and the website is known, which leaves room for the cause of a failure.
  const columns = monitoringLogsView.columns.filter(
    ({ sort }) => sort !== 'checkedAt' && sort !== 'websiteName',
  );
  context.output.table(columns, logs);
  return logs.some(({ status }) => status === 'critical') ? EXIT.failed : EXIT.done;
}

export async function removeSite(context: Context, params: { id: string }): Promise<void> {
  await context.perform(deleteWebsite, await context.client.call(api.websites.get, { params }));
}
