import { fetchedSource } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { TestServer } from '@parapet/testkit';
import { newTenant } from '../indicators/load.fixture';

/** A new organisation with one source, after its first fetch. */
export async function subscribe(
  server: TestServer,
  body: { url: string; [field: string]: unknown },
) {
  const tenant = await newTenant(server);
  const { client } = tenant;
  const added = await client.call(api.sources.create, {
    body: { name: 'Feed', enabled: true, ...body },
  });
  const params = { id: added.id };
  const settled = () => fetchedSource(client, added);
  return {
    ...tenant,
    params,
    settled,
    first: await settled(),
    fetch: () => client.call(api.sources.fetch, { params }).then(settled),
    edit: (changes) => client.call(api.sources.update, { params, body: changes }).then(settled),
    values: async () => (await tenant.list()).map(({ ioc }) => ioc),
  };
}

export const stixIndicator = (domain: string, serial: number, more = {}) => ({
  type: 'indicator',
  spec_version: '2.1',
  id: `indicator--00000000-0000-4000-8000-${String(serial).padStart(12, '0')}`,
  created: '2026-01-01T00:00:00.000Z',
  modified: '2026-01-01T00:00:00.000Z',
  valid_from: '2026-01-01T00:00:00Z',
  pattern_type: 'stix',
  pattern: `[domain-name:value = '${domain}']`,
  ...more,
});
