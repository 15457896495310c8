import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { importText, scratchFolder, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { expect, it } from 'vitest';

const server = useServer();

async function withIndicators() {
  const { client } = await server.newOrganisation();
  await importText(client, 'feed.txt', '203.0.113.7\nevil.example\n8.8.8.8\n');
  return cliFor(client);
}

it('looks up a list or prose from standard input, and shows the misses when asked', async () => {
  const cli = await withIndicators();
  const input =
    '203.0.113[.]7\r\n203.0.113.999\r\nIt called www.evil[.]example, then 198.51.100.4.';
  const lookUp = (...flags) => cli(['ioc', 'lookup', '-', ...flags], { input });
  expect(JSON.parse((await lookUp('--json')).stdout)).toMatchObject([
    { ioc: '203.0.113.7' },
    { ioc: 'evil.example' },
  ]);
  const { status, stdout, stderr } = await lookUp('--each', '--fail-on', 'malicious');
  expect(status).toBe(1);
  expect(stdout).toMatch(/198.51.100.4\tNot listed.*203.0.113.999\tNot understood/s);
  expect(stderr).toContain('4 values against 3 indicators: 2 malicious');
  expect((await cli(['ioc', 'lookup', '8.8.8.8', '--fail-on', 'malicious'])).status).toBe(0);
});

it('does not pass a gate when there is nothing to check against', async () => {
  const cli = cliFor((await server.newOrganisation()).client);
  expect((await cli(['ioc', 'lookup', '203.0.113.7', '--fail-on', 'listed'])).status).toBe(2);
});

it('extracts the same from a report however it was saved', async () => {
  const file = join(scratchFolder(), 'report.txt.gz');
  const report = '\uFEFFThe lure\r\nwas invoice.zip from hxxps://evil[.]example/a.\r\n';
  writeFileSync(file, gzipSync(Buffer.from(report, 'utf16le')));
  expect(await cliFor(server.client).json(['ioc', 'extract', file])).toMatchObject([
    { value: 'invoice.zip', line: 2, doubt: expect.stringContaining('file') },
    { value: 'https://evil.example/a', doubt: null },
  ]);
});

it('marks a value, which keeps it out of exports and block lists until that is undone', async () => {
  const cli = await withIndicators();
  const file = join(scratchFolder(), 'out.csv');
  await cli.json(['ioc', 'mark', 'false-positive', '203.0.113[.]7', '--note', 'Our scanner']);
  expect((await cli(['ioc', 'show', '203.0.113.7'])).stdout).toMatch(/Our scanner.*feed.txt/s);
  expect(await cli.json(['ioc', 'export', file, '--format', 'csv'])).toMatchObject({ exported: 1 });
  expect(readFileSync(file, 'utf8')).toContain('evil.example');

  const { url } = await cli.json(['blocklist', 'add', 'edge', '--type', 'ipv4,domain']);
  const poll = async () => (await fetch(server.url + new URL(url).pathname)).text();
  expect(await poll()).toBe('evil.example\n');
  await cli.json(['ioc', 'unmark', '203.0.113[.]7']);
  expect(await poll()).toBe('203.0.113.7\nevil.example\n');
});
