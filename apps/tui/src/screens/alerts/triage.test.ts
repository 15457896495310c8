import { api } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { expect, it } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();
const ADDRESSES = ['203.0.113.1', '203.0.113.2', '203.0.113.3'];

async function withAlerts() {
  const { client } = await server.newOrganisation();
  const events = ADDRESSES.map((address) =>
    JSON.stringify({ 'source.ip': address, '@timestamp': new Date() }),
  );
  await importText(client, 'app.jsonl', events.join('\n'));
  await importText(client, 'bad.txt', ADDRESSES.join('\n'));
  return { client, list: (status) => client.all(api.alerts.list, { query: { status } }) };
}

it('closes the marked alerts with a verdict key, and suppresses another after its preview', async () => {
  const { client, list } = await withAlerts();
  const { shows, press } = open(client);
  await shows('203.0.113.3');
  press('2');
  await shows(/Alerts: unclosed.*1 of 3/s);
  press('xx');
  await shows('2 marked');
  press('cf');
  await shows(/1 of 1.*Closed 2 alerts/s);
  expect(await list('closed')).toMatchObject([{ verdict: 'false' }, { verdict: 'false' }]);

  press('sOur scanner\r');
  await shows('It would have hidden 1 of 3');
  expect(await list('suppressed')).toEqual([]);
  press('\r');
  await shows('Suppressed until');
  expect(await list('suppressed')).toHaveLength(1);
});

it('ends a bulk command with status 1 when an alert refuses, having changed the others', async () => {
  const { client, list } = await withAlerts();
  const [{ id }] = await list('open');
  const { status, stdout } = await cliFor(client)([
    'alert',
    'close',
    id,
    'absent',
    '--verdict',
    'benign',
    '--json',
  ]);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { changed: 1, refused: [{ id: 'absent' }] },
  ]);
});
