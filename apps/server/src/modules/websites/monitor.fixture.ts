import type { ApiClient } from '@parapet/api-client';
import { api, type WebsiteChanges } from '@parapet/core';
import type { TestServer } from '@parapet/testkit';
import type { Behaviour, WebTarget } from '@parapet/testkit/web-target';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, onTestFinished } from 'vitest';

/** Adds a site for the length of a test, and gives what a test does with it. */
export async function monitor(client: ApiClient, url: string, settings: WebsiteChanges = {}) {
  const { id, pushUrl } = await client.call(api.websites.create, {
    body: { url, name: 'Shop', ...settings },
  });
  const params = { id };
  const site = {
    id,
    pushUrl,
    get: () => client.call(api.websites.get, { params }),
    edit: (body) => client.call(api.websites.update, { params, body }),
    remove: () => client.call(api.websites.remove, { params }),
    logs: () => client.call(api.monitoringLogs.list, { query: { websiteId: id } }),
    outages: () => client.call(api.outages.list, { query: { websiteId: id } }),
    report: () => client.call(api.websites.report, { params }),
    history: (window) => client.call(api.websites.history, { params, query: { window } }),
    alerts: (status = 'unclosed') => client.call(api.alerts.list, { query: { status } }),
    checksDone: (count: number) =>
      expect.poll(async () => (await site.get()).recentChecks.length).toBe(count),
    async check(times = 1) {
      const logs = await client.call(api.websites.check, { params });
      return times > 1 ? site.check(times - 1) : logs;
    },
  };
  onTestFinished(() => site.remove().catch(() => {}));
  return site;
}

/** Gives a way to watch a new web server, in an organisation of its own, up to its first check. */
export function watching(server: TestServer) {
  return async (behaviour: Behaviour = {}, settings: WebsiteChanges = {}) => {
    const { client } = await server.newOrganisation();
    const target: WebTarget = await webTarget({ behaviour });
    const site = await monitor(client, target.url, settings);
    await site.checksDone(1);
    return { client, target, site };
  };
}
