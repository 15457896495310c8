import { api, MINUTE } from '@parapet/core';
import { runCli, scratchFolder, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { enrolTotp, newPerson, PASSPHRASE as USUAL } from '@parapet/testkit/people';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';

const PASSPHRASE = ' a long passphrase ';
const server = useServer();

beforeAll(async () => {
  const { stdout } = await cliFor(server.client)(['user', 'add', 'ada', '--role', 'analyst']);
  const secret = new URL(stdout).hash.slice(1);
  await server.client.call(api.session.acceptInvitation, {
    body: { secret, password: PASSPHRASE },
  });
});

async function logIn(passphrase) {
  const env = { XDG_CONFIG_HOME: scratchFolder() };
  const args = ['login', '--password', '--username', 'ada', '--server', server.url];
  const result = await runCli(args, { env, input: `${passphrase}\r\n` });
  return { result, env, file: join(env.XDG_CONFIG_HOME, 'parapet', 'credentials.json') };
}

it('remembers a sign-in privately, until logout ends it on the server too', async () => {
  const { result, env, file } = await logIn(PASSPHRASE);
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('Risk score: ') });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await runCli(['whoami'], { env })).stdout).toContain('Role\tanalyst');

  const { token } = JSON.parse(readFileSync(file, 'utf8')).servers[server.url];
  expect((await runCli(['logout'], { env })).status).toBe(0);
  expect(readFileSync(file, 'utf8')).not.toContain(token);
  await expect(server.client.with({ token }).call(api.session.get)).rejects.toMatchObject({
    status: 401,
  });
});

it('stores nothing after a wrong passphrase', async () => {
  const { result, file } = await logIn('not the passphrase');
  expect(result.status).toBe(4);
  expect(existsSync(file)).toBe(false);
});

it('sends a stored token to no other server', async () => {
  const { env } = await logIn(PASSPHRASE);
  const seen = [];
  const other = await webTarget({
    behaviour: (request, response) => {
      seen.push(request.headers.authorization);
      response.writeHead(401).end();
    },
  });
  await runCli(['whoami', '--server', other.url], { env });
  expect(seen).toEqual([undefined]);
});

it('takes the second factor from --code or the second line, and says when it is missing', async () => {
  const { name, client } = await newPerson(server.client);
  const { codeAt, recoveryCodes } = await enrolTotp(client, server.clock.now());
  server.clock.advance(MINUTE);
  const attempt = (input, ...more) =>
    runCli(['login', '--password', '-u', name, '--server', server.url, ...more], { input });

  expect(await attempt(USUAL)).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('--code'),
  });
  expect((await attempt(`${USUAL}\r\n${codeAt(server.clock.now())}\r\n`)).status).toBe(0);
  expect((await attempt(USUAL, '--code', recoveryCodes[0])).status).toBe(0);
  expect(await attempt(USUAL, '--code', recoveryCodes[0])).toMatchObject({
    status: 4,
    stderr: expect.stringMatching(/That code is wrong, or was used before\n$/),
  });
});
