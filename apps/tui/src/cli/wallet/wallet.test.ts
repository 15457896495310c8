import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { SEED_PHRASE, startRansomTrail, TRAIL } from '@parapet/testkit/ransom-trail';
import { expect, it, onTestFinished } from 'vitest';

const server = useServer();

it('reads a history only when confirmed, and never passes an unread one for empty', async () => {
  const explorer = await startRansomTrail(server.client);
  onTestFinished(() => explorer.stop());
  const cli = cliFor(server.client);
  const address = TRAIL.ransom;
  await server.client.call(api.addresses.analyze, { body: { address } });
  await cli.json(['address', 'label', 'add', address, 'ransomware', 'Paper Kite']);
  expect(await cli(['wallet', 'payments', '--json'])).toMatchObject({
    stdout: '[]\n',
    stderr: expect.stringContaining('No history was read for 1 wallet'),
  });
  expect((await cli(['wallet', 'history', address])).stderr).toContain('Add --yes');
  expect(explorer.requests).toEqual([]);
  expect(await cli.json(['wallet', 'history', address.toUpperCase(), '--yes'])).toMatchObject({
    history: 'read',
    transactionCount: 2,
  });
  const { stdout } = await cli(['wallet', 'transactions', address, '-q', 'direction:out']);
  expect(stdout).toMatch(/^[^\n]*\tOut\t1\.49999999\t.*\t[0-9a-f]{64}\n$/);
  const hash = stdout.trim().slice(-64);
  expect(await cli.json(['wallet', 'transactions', '-q', hash])).toMatchObject([{ hash }]);
  expect((await cli(['wallet', 'list', '-q', hash])).stderr).toContain('Nothing was sent');
});

it('refuses a seed phrase before it looks for a server', async () => {
  const env = { PARAPET_SERVER: 'not an address' };
  const { status, stderr } = await cliFor(server.client)(['wallet', 'show', SEED_PHRASE], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining('seed phrase')]);
  expect(stderr).not.toContain('abandon');
});
