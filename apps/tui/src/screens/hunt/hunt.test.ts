import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { importText } from '@parapet/testkit/import-text';
import { beforeAll, expect, it } from 'vitest';
import { open } from '../../console/console.fixture';
import { earlierHunts } from './history';

const server = useServer();
const visits = (...names: string[]) =>
  names
    .map(
      (visitor) =>
        `${JSON.stringify({ '@timestamp': new Date(0), message: `${visitor} knocked`, visitor })}\n`,
    )
    .join('');

beforeAll(() => importText(server.client, 'door.jsonl', visits('ann', 'bob', 'ann')));

it("groups events, opens a row's events, and tails new ones", async () => {
  const { press, shows, screen } = open(server.client);
  await shows('dashboard');
  press('5');
  await shows('bob knocked');
  press('/* | rare visitor\r');
  await shows(/bob +1[^]*ann +2/);
  press('\r');
  await shows(/visitor:bob[^]*bob knocked/);
  press('f');
  await shows('Waiting for events');
  await importText(server.client, 'later.jsonl', visits('cy', 'bob'));
  await shows(/1 new[^]*bob knocked/);
  expect(screen()).not.toContain('cy knocked');
});

it('runs a saved hunt from the command line, with rows in place of events', async () => {
  const cli = cliFor(server.client);
  await cli.json(['saved-hunt', 'add', 'Door', 'visitor:ann | top visitor', '--every', '5']);
  expect(await server.client.call(api.savedHunts.list)).toMatchObject([{ status: 'active' }]);
  expect(await cli.json(['saved-hunt', 'run', 'door'])).toEqual({
    total: 1,
    events: [{ visitor: 'ann', count: 2 }],
  });
});

it('names the field when no matching event has what a hunt groups by', async () => {
  const { press, screen, shows } = open(server.client);
  await shows('dashboard');
  press('5');
  await shows('bob knocked');
  press('/* | top vistor\r');
  await shows('No matching event has vistor');
  expect(screen()).not.toContain('No events match');
});

it('completes fields, values and pipes, and recalls the hunt by a part of it', async () => {
  const { press, shows } = open(server.client);
  await shows('● live');
  press('5/visi');
  await shows(/\/ visi .*\n. visitor /);
  press('\ta');
  await shows(/visitor:a .*\n. ann /);
  press('\t| to\tvisi\t\r');
  await shows(/\/ visitor:ann \| top visitor.*ann +2/s);
  press('/\x15knocked\r/\x15 private\r/\x15top\x1b[A | head 1');
  await shows('/ visitor:ann | top visitor | head 1');
  expect(earlierHunts()).toEqual(['knocked', 'visitor:ann | top visitor']);
});

it('pivots on a field that has no column, in the list and from details, and comes back', async () => {
  const { press, screen, shows } = open(server.client);
  await shows('● live');
  press('5/ann\r');
  await shows(/1 of 2.*ann knocked/s);
  press('P/visitor\rf');
  await shows(/1 of 2.*\/ ann and visitor:ann/s);
  press('\rP/visitor\rc');
  await shows(/stats count by visitor.*ann +2/s);
  await expect.poll(screen).toMatch(/bob +\d/);
  press('\x1b');
  await shows(/─ Event .*ann knocked/s);
});
