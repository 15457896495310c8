import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { api } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { deskCapture } from '@parapet/testkit/traffic';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();
beforeAll(() => importText(server.client, 'desk.pcap', deskCapture()));

it("prints a session's stream as text, and saves its packets", async () => {
  const cli = (...words) => cliFor(server.client)(['network', ...words]);
  const query = { q: 'protocol:http' };
  const [{ id }] = await server.client.call(api.networkSessions.list, { query });
  expect((await cli('stream', id)).stdout).toContain('<b>Welcome</b>.[2J');

  const folder = await mkdtemp(join(tmpdir(), 'parapet-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cli('pcap', id, join(folder, 'one.pcap'));
  const saved = await readFile(join(folder, 'one.pcap'), 'latin1');
  expect([saved.includes('GET /welcome'), saved.includes('mail.example')]).toEqual([true, false]);
});

it('opens a session and its stream in the console', async () => {
  const { screen, shows, press } = open(server.client);
  await shows('● live');
  press(':flows\r');
  await shows('198.51.100.9');
  press('jj\r');
  await shows('→ 192.0.2.80:80');
  press('t');
  await shows('GET /welcome HTTP/1.1');
  expect(screen()).toContain('flows › Stream');
  press('x');
  await shows('000000  47 45 54');
});
