import { api } from '@parapet/core';
import { importText, launch, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { programInTerminal } from '@parapet/testkit/terminal';
import { once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';

const server = useServer();
const variables = (client) => ({
  PARAPET_SERVER: client.server,
  PARAPET_TOKEN: client.options.token,
});
const addToken = (client, name) =>
  client.call(api.tokens.create, { body: { name, role: 'viewer' } });

function start(client, args) {
  const { child, result } = launch(args, { env: variables(client) });
  onTestFinished(() => void child.kill());
  const seen = { stdout: '', stderr: '' };
  for (const name of Object.keys(seen)) child[name].on('data', (text) => (seen[name] += text));
  const says = (name, text) =>
    vi.waitFor(() => expect(seen[name]).toContain(text), { timeout: 20_000 });
  return { child, result, seen, says };
}

it('redraws a watched list in place', async () => {
  const { client } = await server.newOrganisation();
  await addToken(client, 'first');
  const terminal = programInTerminal(['token', 'list', '--fields', 'name', '--refresh', '0.1'], {
    env: variables(client),
  });
  onTestFinished(() => terminal.close());
  await terminal.shows('first');
  await addToken(client, 'second');
  await terminal.shows(/second.*Ctrl-C stops/s);
  expect(terminal.screen().match(/NAME|first|Ctrl-C/g)).toEqual(['NAME', 'first', 'Ctrl-C']);
});

it('carries a watch and the feed through a restart, and says that there was a gap', async () => {
  const { client } = await server.newOrganisation();
  const { id, token } = await addToken(client, 'reader');
  const watch = start(
    client,
    'token list -q role:viewer --json --fields name --sort name --refresh 0.1'.split(' '),
  );
  const feed = start(client.with({ token }), ['feed', '--type', 'import_finished']);
  await watch.says('stdout', 'reader');
  await feed.says('stderr', 'Following');

  await server.stop();
  await watch.says('stderr', 'Stale since');
  await server.start();
  await feed.says('stderr', 'Connected again');
  await addToken(client, 'second');
  await watch.says('stdout', 'second');
  expect(watch.seen.stdout).toBe('[{"name":"reader"}]\n[{"name":"reader"},{"name":"second"}]\n');

  await importText(client, 'one.jsonl', '{"@timestamp":"2026-01-01T00:00:00Z","message":"one"}\n');
  await feed.says('stdout', '\n');
  expect(JSON.parse(feed.seen.stdout)).toMatchObject({
    type: 'import_finished',
    message: expect.stringContaining('one.jsonl: 1 record'),
    data: { records: 1 },
  });

  await client.call(api.tokens.revoke, { params: { id } });
  server.clock.advance(60_000);
  expect((await feed.result).status).toBe(4);
});

it('prints a zero-day detection in the feed', async () => {
  // Parapet's own server sends none yet.
  const sender = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => sender.close());
  const push = { type: 'zero_day_detected', data: { exploitSignature: 'SIG-1' } };
  sender.on('connection', (socket) => socket.send(JSON.stringify(push)));
  await once(sender, 'listening');
  const client = server.client.with({ server: `http://127.0.0.1:${sender.address().port}` });
  const { stdout } = await cliFor(client)(['feed', '--type', push.type, '--limit', '1']);
  expect(JSON.parse(stdout)).toMatchObject({
    ...push,
    severity: 'critical',
    service: 'Zero-Day Detection',
  });
});

it('ends a watch and the feed quietly when their reader has left', async () => {
  const { client } = await server.newOrganisation();
  const [watch, feed] = [start(client, ['whoami', '--watch']), start(client, ['feed'])];
  for (const { child } of [watch, feed]) child.stdout.destroy();
  await feed.says('stderr', 'Following');
  await importText(client, 'two.jsonl', '{"@timestamp":"2026-01-01T00:00:00Z","message":"two"}\n');
  expect(await watch.result).toMatchObject({ status: 0, stderr: '' });
  expect(await feed.result).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/stops.\n$/),
  });
});

it('follows a hunt as CSV, with one heading', async () => {
  const { client } = await server.newOrganisation();
  const hunt = start(client, ['hunt', '*', '--follow', '--csv', '--fields', 'message,absent']);
  await hunt.says('stderr', 'Following');
  await importText(client, 'sum.jsonl', '{"@timestamp":"2026-01-01T00:00:00Z","message":"=1+1"}\n');
  await hunt.says('stdout', '1+1');
  expect(hunt.seen.stdout).toBe('\ufeff"message","absent"\r\n"\'=1+1",""\r\n');
});

it('does not lose a new token to a mistyped field', async () => {
  const args = ['token', 'create', '--role', 'viewer', '--json', '--fields', 'tokn'];
  const { status, stdout, stderr } = await cliFor(server.client)(args);
  expect(status).toBe(2);
  expect(stderr).toMatch(/carried out.*Did you mean token\?/s);
  expect(JSON.parse(stdout)).toHaveProperty('token');
});
