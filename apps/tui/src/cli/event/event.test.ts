import { api } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { beforeAll, expect, it } from 'vitest';

const server = useServer();
let cli;
let imported;

beforeAll(async () => {
  cli = cliFor(server.client);
  const line = (minute) =>
    `192.0.2.1 - - [25/Dec/2026:10:0${minute}:00 +0000] "GET /p${minute} HTTP/1.1" 200 5 "-" "curl"\n`;
  imported = await importText(server.client, 'access.log', [1, 2, 3, 4, 5].map(line).join(''));
});

it('lists what came around an event, by its place', async () => {
  const [event] = await server.client.call(api.events.list, { query: { q: 'url.path:/p2' } });
  const { stdout } = await cli(['event', 'around', event['event.id'], '--limit', '2']);
  expect(stdout).toMatch(/^-1\t.*\/p1.*\n0\t.*\/p2.*\n1\t.*\/p3.*\n2\t.*\/p4.*\n$/);
});

it('counts only the matching events over time', async () => {
  const { bars } = await cli.json(['event', 'histogram', 'not url.path:/p2']);
  expect(bars.reduce((sum, { count }) => sum + count, 0)).toBe(4);
});

it('leaves a figure that was not measured empty, and says why', async () => {
  const { stdout } = await cli(['status']);
  expect(stdout).toContain('Events\t5\t\n');
  expect(stdout).toMatch(/^System Uptime\t\t\w/m);
});

it('shows an import that has ended, and will not cancel it', async () => {
  expect((await cli(['imports', 'show', imported.id])).stdout).toMatch(/Done\n.*Records\t5\n/s);
  expect(await cli(['imports', 'cancel', imported.id])).toMatchObject({
    status: 2,
    stderr: 'error: The import of access.log has ended\n',
  });
});
