import {
  bulkSentence,
  deleteWebsite,
  deleteWebsitesQuestion,
  monitoringLogsView,
  outagesView,
  renewPushUrlQuestion,
  websitesView,
  type View,
} from '@parapet/api-client';
import { api, type BulkAction, type UptimeWindow, type Website } from '@parapet/core';
import { RECENT_CHECKS, RECENT_OUTAGES, websiteDetails } from '../../details/website';
import { defaultName } from '../../details/website-settings';
import type { Context } from '../context';
import type { Action } from '../definition';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { listing, type ListInput } from '../listing';
import { settingsFrom, type SettingsInput } from './settings';

const DEFAULT_LOGS = 100;

function printPushUrl({ output }: Context, json: unknown, pushUrl: string): void {
  output.note('Have the job call this address each time it has run. It is shown only once.');
  output.result(json, pushUrl);
}

function printSite(context: Context, site: Website): void {
  if (site.pushUrl) printPushUrl(context, site, site.pushUrl);
  else context.output.row(websitesView, site);
}

export async function addSite(context: Context, input: SettingsInput): Promise<void> {
  const settings = await settingsFrom(input);
  const name = settings.name ?? (settings.type === 'push' ? '' : defaultName(input.url ?? ''));
  const site = await context.client.call(api.websites.create, { body: { ...settings, name } });
  context.output.done(
    site.monitoringEnabled
      ? `Monitoring ${site.name}, every ${site.checkInterval} seconds`
      : `Added ${site.name}, paused`,
  );
  printSite(context, site);
}

export async function editSite(
  context: Context,
  input: SettingsInput & { id: string },
): Promise<void> {
  const params = { id: input.id };
  const body = await settingsFrom(input, await context.client.call(api.websites.get, { params }));
  if (Object.keys(body).length === 0)
    throw new CommandError('Give an option to change: see --help');
  const site = await context.client.call(api.websites.update, { params, body });
  context.output.done(`Changed ${site.name}`);
  printSite(context, site);
}

export async function renewPushUrl(context: Context, params: { id: string }): Promise<void> {
  const site = await context.client.call(api.websites.get, { params });
  if (site.type === 'push') await context.confirm(renewPushUrlQuestion(site));
  const renewed = await context.client.call(api.websites.renewPushUrl, { params });
  printPushUrl(context, renewed, renewed.pushUrl);
}

export const listSites = listing(websitesView);

/** The list of one website, or of all. An unknown id must not look like a clean record. */
function listingBySite<Item>(
  view: View<Item>,
  limit?: number,
): Action<ListInput & { id?: string }> {
  return async (context, { id, ...input }) => {
    if (id !== undefined) await context.client.call(api.websites.get, { params: { id } });
    return listing(view, view.columns)(context, { limit, ...input, ...(id && { websiteId: id }) });
  };
}

export const listOutages = listingBySite(outagesView);
export const listLogs = listingBySite(monitoringLogsView, DEFAULT_LOGS);

export async function showSite(
  { client, output }: Context,
  { id, window }: { id: string; window: UptimeWindow },
): Promise<void> {
  const params = { id };
  const [site, report, history, outages, logs] = await Promise.all([
    client.call(api.websites.get, { params }),
    client.call(api.websites.report, { params }),
    client.call(api.websites.history, { params, query: { window } }),
    client.call(api.outages.list, { query: { websiteId: id, limit: RECENT_OUTAGES } }),
    client.call(api.monitoringLogs.list, { query: { websiteId: id, limit: RECENT_CHECKS } }),
  ]);
  const records = { report, history, outages, logs };
  output.details({ ...site, ...records }, websiteDetails(site, records, window));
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

export function onSites(
  action: BulkAction['action'],
): Action<{ ids: string[]; query?: string; tag?: string[] }> {
  return async (context, { ids, query: q, tag: tags }) => {
    const { client, output } = context;
    const [id] = ids;
    if ((id === undefined) === !q?.trim()) throw new CommandError('Give either ids or --query');
    if (action === 'delete') {
      if (id !== undefined && ids.length === 1)
        return context.perform(
          deleteWebsite,
          await client.call(api.websites.get, { params: { id } }),
        );
      const count = q
        ? (await client.page(api.websites.list, { query: { q, limit: 1 } })).total
        : new Set(ids).size;
      if (count > 0) await context.confirm(deleteWebsitesQuestion(count));
    }
    const body = { action, tags, ...(id === undefined ? { q } : { ids }) };
    const counts = await client.call(api.websites.bulk, { body });
    if (counts.matched === 0) output.warn('No website matches');
    else output.done(bulkSentence(action, counts));
    output.result(counts);
  };
}
