import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { api } from '@parapet/core';
import { importText, scratchFolder, type TestServer } from '@parapet/testkit';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Intake } from './intake/intake';
import type { Origin } from './intake/sinks';

/** Loads a file as a source would, and lets a test act just before it commits. */
export function loadIntel(
  server: TestServer,
  origin: Partial<Origin> & { format?: string },
  text: string,
  beforeCommit = async () => {},
) {
  const { owner = null, name = 'feed', format = 'indicators' } = origin;
  const path = join(scratchFolder(), 'download');
  writeFileSync(path, text);
  const load = { files: [{ path, format }], signal: new AbortController().signal, progress() {} };
  return server
    .get(Intake)
    .load({ id: `${owner} ${name}`, name, owner, ...origin }, load, async (finish) => {
      await beforeCommit();
      await server.get(Database).write(SYSTEM_SCOPE, finish);
    });
}

/** A new organisation, and what a test of intelligence does in it. */
export async function newTenant(server: TestServer) {
  const { organisation, client } = await server.newOrganisation();
  const alerts = (status = 'unclosed') => client.all(api.alerts.list, { query: { status } });
  let logs = 0;
  return {
    id: organisation.id,
    client,
    alerts,
    bring: (name: string, text: string) => importText(client, name, text),
    /** A log with one event for each value. */
    see: (values: string[], time = server.clock.iso()) =>
      importText(
        client,
        'seen.jsonl',
        values
          .map((value) => JSON.stringify({ time, log: ++logs, message: `saw ${value} here` }))
          .join('\n'),
      ),
    counts: async () =>
      Object.fromEntries((await alerts()).map(({ signature, count }) => [signature, count])),
    hunt: (q: string) => client.all(api.events.list, { query: { q } }),
    list: (query = {}) => client.all(api.indicators.list, { query: { sort: 'ioc', ...query } }),
    lookUp: (value: string) => client.call(api.indicators.lookUp, { query: { value } }),
    mark: (kind, ...values: string[]) =>
      client.call(api.indicatorMarks.create, { body: { kind, values } }),
  };
}
