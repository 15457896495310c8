import { api, CHALLENGE_LIFETIME } from '@parapet/core';
import { launch, ownServer, runCli, scratchFolder, useServer } from '@parapet/testkit';
import { newPerson, PASSPHRASE, secretOf } from '@parapet/testkit/people';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { DARK, scan } from '../../sign-in/testdata/camera';

const server = useServer();

async function startLogin(username, url = server.url) {
  const env = { XDG_CONFIG_HOME: scratchFolder() };
  const args = ['login', '--username', username, '--server', url, '--json'];
  const { child, result } = launch(args, { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  let shown = '';
  child.stderr.on('data', (text) => (shown += text));
  await expect.poll(() => shown).toContain('QR code generated');
  const link = scan(shown, DARK);
  const shortCode = /this code: (\d+)/.exec(shown)[1];
  return { env, child, result, link, secret: secretOf(link), shortCode, shown: () => shown };
}

it('signs in with a scanned code, to a session that cannot make tokens', async () => {
  await newPerson(server.client, { name: 'ada', role: 'admin' });
  const { env, result, link, secret, shortCode, shown } = await startLogin('ada');
  expect(link).toBe(`${server.url}/approve#${secret}`);
  expect(shown()).toMatch(/No phone can reach.*login --password.*\nssh -L \d+:localhost:\d+ /s);

  await server.client.call(api.polipus.open, { body: { secret } });
  await expect.poll(shown).toContain('75% Capturing biometric data');
  // Whoever photographs the screen has nothing that collects the session.
  await expect(
    server.client.call(api.polipus.verifyBiometric, { body: { qrToken: secret } }),
  ).rejects.toMatchObject({ status: 401 });
  await server.client.call(api.polipus.approve, {
    body: { secret, shortCode, password: PASSPHRASE },
  });

  const { status, stdout } = await result;
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ name: 'ada', session: { method: 'qr' } });
  expect(statSync(join(env.XDG_CONFIG_HOME, 'parapet/credentials.json')).mode & 0o777).toBe(0o600);
  expect(
    await server.client.all(api.audit.list, { query: { q: 'action:activity.login' } }),
  ).toMatchObject([{ actor: 'ada', reportedByClient: true }]);
  expect((await runCli(['whoami'], { env })).stdout).toMatch(/Method\tQR code\nRisk\t\d+ of 100/);
  expect(await runCli(['token', 'create', '--role', 'viewer'], { env })).toMatchObject({
    status: 4,
    stdout: '',
    stderr: expect.stringContaining('parapet login --password'),
  });
});

it.each([
  ['denied', 4, ({ secret }) => server.client.call(api.polipus.deny, { body: { secret } })],
  ['expired', 4, () => server.clock.advance(CHALLENGE_LIFETIME + 1)],
  ['Cancelled', 130, ({ child }) => child.kill('SIGINT')],
])('says "%s", ends with %i and stores nothing', async (word, status, end) => {
  const login = await startLogin('nobody');
  await end(login);
  expect(await login.result).toMatchObject({ status, stdout: '' });
  expect(login.shown()).toMatch(new RegExp(`\nerror: .*${word}.*\n$`));
  expect(readdirSync(login.env.XDG_CONFIG_HOME)).toEqual([]);
});

it('ends with 3 when the server goes away and stays away', async () => {
  const own = await ownServer();
  const { result } = await startLogin('ada', own.url);
  await own.stop();
  expect(await result).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('Cannot reach'),
  });
});
