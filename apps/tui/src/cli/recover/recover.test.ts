import { api } from '@parapet/core';
import { runCli, scratchFolder, useServer } from '@parapet/testkit';
import { enrolTotp, newPerson, PASSPHRASE, secretOf, signIn } from '@parapet/testkit/people';
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';

const server = useServer();

it('lets a locked-out administrator back in, once, with the data folder as the only proof', async () => {
  const ada = await newPerson(server.client, { name: 'ada', role: 'admin' });
  await enrolTotp(ada.client, server.clock.now());
  await expect(signIn(server.client, 'ada')).rejects.toMatchObject({ status: 401 });

  const { port } = new URL(server.url);
  const { stdout, stderr } = await runCli([
    'recover',
    'ada',
    '--data',
    server.dataDir,
    '--port',
    port,
  ]);
  expect(stdout).toMatch(new RegExp(`^${server.url}/invite#\\S+\n$`));
  expect(stderr).toContain('15 min');
  const body = { secret: secretOf(stdout), password: PASSPHRASE };
  await server.client.call(api.session.acceptInvitation, { body });
  expect(await (await signIn(server.client, 'ada')).call(api.session.get)).toMatchObject({
    name: 'ada',
  });
  await expect(server.client.call(api.session.acceptInvitation, { body })).rejects.toMatchObject({
    status: 403,
  });
});

it('refuses a folder that no server has used, and leaves it empty', async () => {
  const folder = scratchFolder();
  const result = await runCli(['recover', 'ada', '--data', folder]);
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(folder) });
  expect(readdirSync(folder)).toEqual([]);
});
