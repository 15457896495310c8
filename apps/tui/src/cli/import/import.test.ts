import { api, DETECTION_BYTES } from '@parapet/core';
import { Connection, pcapOf } from '@parapet/engines/making-captures';
import { PROGRAM, scratchFolder, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';

const hit = (address, path = '/') =>
  `${address} - - [10/Mar/2026:09:15:02 +0000] "GET ${path} HTTP/1.1" 200 512 "-" "curl/8.5.0"\n`;
const LOG = hit('203.0.113.7', '/admin') + hit('198.51.100.4') + hit('203.0.113.7', '/login');
const LIST = '203.0.113.7\n203.0.113.99\n';
const LONG_LOG = hit('198.51.100.4').repeat(DETECTION_BYTES / 32);
const WALLET = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';

const server = useServer();

async function workplace(files = {}) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const { client } = await server.newOrganisation();
  const start = (...args) =>
    spawn(process.execPath, [
      PROGRAM,
      ...args,
      `--server=${server.url}`,
      `--token=${client.options.token}`,
    ]);
  return { cwd, client, start, cli: cliFor(client) };
}

it.each([
  ['access.log', 'bad.txt'],
  ['bad.txt', 'access.log'],
])('opens an alert with its evidence from %s and %s', async (...files) => {
  const { cli, cwd } = await workplace({ 'access.log': LOG, 'bad.txt': LIST });
  expect(await cli.json(['import', ...files], { cwd })).toMatchObject([
    { file: files[0], alerts: 0, skipped: 0 },
    { file: files[1], alerts: 1, skipped: 0 },
  ]);

  const alerts = await cli.json(['alert', 'list']);
  expect(alerts).toMatchObject([{ title: expect.stringContaining('203.0.113.7'), count: 2 }]);
  const { stdout } = await cli(['alert', 'show', alerts[0].id]);
  expect(stdout).toContain(hit('203.0.113.7', '/admin'));
  expect(stdout).toMatch(/^Recommendations\t1\t./m);
  expect((await cli.json(['hunt', 'source.ip:203.0.113.0/24'])).total).toBe(2);
});

it('takes an alert through triage, and finds its indicator', async () => {
  const { cli, cwd, client } = await workplace({
    'in/a/access.log.gz': gzipSync(LOG),
    'in/b': LIST,
  });
  await cli.json(['import', 'in'], { cwd });
  const [{ id }] = await client.all(api.alerts.list);
  expect((await cli.json(['alert', 'ack', id])).status).toBe('acknowledged');
  expect((await cli.json(['alert', 'close', id, '--verdict', 'false'])).verdict).toBe('false');
  expect((await cli.json(['alert', 'reopen', id])).status).toBe('open');
  expect(await cli.json(['ioc', 'lookup', '203.0.113.99'])).toMatchObject([{ type: 'ipv4' }]);
  expect(await cli.json(['ioc', 'lookup', '198.51.100.4'])).toEqual([]);
});

it('passes over empty files, unless there is nothing else', async () => {
  const { cli, cwd } = await workplace({
    'logs/access.log': '',
    'logs/access.log.1': LOG,
    'logs/old/access.log.2.gz': gzipSync(''),
  });
  const { status, stdout, stderr } = await cli(['import', 'logs', '--json'], { cwd });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject([{ file: 'logs/access.log.1', records: 3 }]);
  expect(stderr).toMatch(/access\.log is empty.*2\.gz is empty/s);
  expect((await cli(['import', 'logs/old', 'logs/access.log'], { cwd })).status).toBe(2);
  expect((await cli(['import', 'logs/access.log'], { cwd })).status).toBe(2);
});

it('passes over what a folder holds besides logs, and takes the year from a file', async () => {
  const { cli, cwd } = await workplace({
    'logs/auth.log': 'Dec 31 23:59:59 h1 cron[7]: tick\n',
    'logs/wtmp': Buffer.from([7, 0, 0, 0, 0, 0, 0, 1]),
  });
  symlinkSync('absent', join(cwd, 'logs/dangling'));
  utimesSync(join(cwd, 'logs/auth.log'), 0, new Date('2021-01-10'));
  const times = async () => (await cli.json(['hunt', '*'])).events.map((one) => one['@timestamp']);

  const { status, stderr } = await cli(['import', 'logs'], { cwd });
  expect(status).toBe(0);
  expect(stderr).toMatch(/dangling cannot be opened.*wtmp is in no known format.*begin in 2020/s);
  expect(await times()).toEqual([expect.stringMatching(/^2020-12-31T23:59:59/)]);
  await cli.json(['import', 'logs/auth.log', '--year', '2019'], { cwd });
  expect(await times()).toEqual([expect.stringMatching(/^2019-12-31T23:59:59/)]);
});

it('reads all of a long standard input, prints all of it, and ends quietly if unread', async () => {
  const { cli, start } = await workplace();
  const records = LONG_LOG.split('\n').length - 1;
  expect(await cli.json(['import', '-'], { input: LONG_LOG })).toMatchObject([{ records }]);
  expect((await cli.json(['hunt', '*', '--limit', '10000'])).events).toHaveLength(records);

  const unread = start('hunt', '*', '--limit', '10000', '--json');
  unread.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(unread.stderr), once(unread, 'close')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

it('sends a file of many chunks unchanged, though one buffer carries them all', async () => {
  const talk = new Connection({
    client: { ip: '10.0.0.1', port: 40_000 },
    server: { ip: '10.0.0.2', port: 9000 },
  });
  const noise = createHash('shake256', { outputLength: 8e6 }).digest();
  const capture = pcapOf(talk.open().send('server', noise).close().packets);
  const { cli, cwd } = await workplace({ 'long.pcap': capture });
  expect(await cli.json(['import', 'long.pcap'], { cwd })).toMatchObject([
    { sha256: createHash('sha256').update(capture).digest('hex') },
  ]);
});

it('keeps nothing of an import that is interrupted', async () => {
  const { client, start } = await workplace();
  const importing = start('import', '-');
  // More than the pipe and the detection hold, so the upload is under way once it is written.
  await new Promise((resolve) => importing.stdin.write(LONG_LOG.repeat(4), resolve));
  importing.kill('SIGINT');
  const [stderr, [status]] = await Promise.all([text(importing.stderr), once(importing, 'close')]);
  expect({ status, stderr }).toEqual({ status: 130, stderr: expect.stringContaining('0 of 1') });
  expect(await client.all(api.imports.list)).toEqual([]);
});

it('imports a piped capture as far as it had come when Ctrl-C ended it', async () => {
  const { client, start } = await workplace();
  const importing = start('import', '-');
  const ends = { client: { ip: '192.0.2.1', port: 50_000 }, server: { ip: '192.0.2.2', port: 9 } };
  const { packets } = new Connection(ends, 0).open().send('client', Buffer.alloc(1_000_000));
  const capture = pcapOf(packets);
  // More than the pipe holds, so it is being read once this is written.
  await new Promise((resolve) => importing.stdin.write(capture.subarray(0, -100), resolve));
  importing.kill('SIGINT');
  importing.stdin.end(capture.subarray(-100));
  const [stderr, [status]] = await Promise.all([text(importing.stderr), once(importing, 'close')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(await client.all(api.imports.list)).toMatchObject([
    { status: 'done', records: packets.length, warnings: [] },
  ]);
});

it.each([
  [['absent.log'], /absent\.log: no such file/],
  [['notes.txt'], /notes\.txt.*JSON Lines/s],
  [['--tz', 'Mars/Olympus'], /--tz: /],
  [['--year', '24'], /--year: .*2025/],
  [['--as', 'parchment'], /--as: /],
])('imports nothing at all when also given %j', async (args, message) => {
  const files = { 'access.log': LOG, 'notes.txt': 'Dear diary,\nnothing happened.\n' };
  const { cli, cwd, client } = await workplace(files);
  const { status, stderr } = await cli(['import', 'access.log', ...args], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
  expect(await client.all(api.imports.list)).toEqual([]);
});

it('shows the escape sequences in a log without obeying them', async () => {
  const { cli } = await workplace();
  const line = { '@timestamp': '2026-03-10T09:15:02Z', message: 'a\x1b[2Jb\u202ec' };
  await cli.json(['import', '-'], { input: `${JSON.stringify(line)}\n` });
  expect((await cli(['hunt', '*'])).stdout).toMatch(/\ta\\x1b\[2Jb\\u202ec\n$/);
});

it('points at the place where a query stops making sense', async () => {
  const { cli } = await workplace();
  const { status, stdout, stderr } = await cli(['hunt', 'admin and ) login', '--json']);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain('  admin and ) login\n            ^\n');
});

it('tells a listed wallet from an unchecked one, and refuses a wrong checksum', async () => {
  const { cli } = await workplace();
  const analyze = ['address', 'analyze', WALLET];
  expect(await cli.json(analyze)).toMatchObject({ currency: 'btc', riskLevel: 'unknown' });
  await cli.json(['import', '-'], { input: `${WALLET}\n` });
  expect((await cli(analyze)).stdout).toMatch(/^Risk\t(HIGH|CRITICAL)$/m);

  const mistyped = await cli(['address', 'analyze', WALLET.replace(/4$/, '5'), '--json']);
  expect(mistyped).toMatchObject({ status: 2, stderr: expect.stringMatching(/checksum/i) });
  expect(JSON.parse(mistyped.stdout).valid).toBe(false);
});
