import { api } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { expect, it } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();

it('works a case in the terminal console, and prints it by its number', async () => {
  const { client } = server;
  await importText(client, 'bad.txt', '203.0.113.7\n');
  await importText(
    client,
    'a.jsonl',
    JSON.stringify({ time: new Date(), 'source.ip': '203.0.113.7' }),
  );
  const cli = cliFor(client);
  const [{ id }] = await client.all(api.alerts.list);
  expect((await cli(['case', 'add', 'Odd traffic', '--alert', id])).stdout).toMatch(/^#1\t/);

  const { shows, press } = open(client);
  await shows('● live');
  press(':cases\r');
  await shows('Odd traffic');
  press('\r');
  await shows('Respond by');
  press('t');
  await shows('Tick or untick');
  press('\r');
  await shows('Done: ');
  press('n');
  await shows('Note on Case #1');
  press('Asked the owner\r');
  await shows('Added the note');
  press('c');
  await shows('Close Case #1');
  press('\tA real one\r');
  await shows('Closed Case #1');

  const { stdout } = await cli(['case', 'show', '1']);
  expect(stdout).toMatch(/True positive.*Conclusion\tA real one.*\[x\].*Asked the owner/s);
});
