import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { newPerson, signIn } from '@parapet/testkit/people';
import { expect, it } from 'vitest';

const server = useServer();
const REFUSED = { status: 401 };

it('changes, disables, enables and resets a user by name', async () => {
  const cli = cliFor(server.client);
  await newPerson(server.client, { name: 'Grace', role: 'viewer' });
  expect(
    await cli.json([
      'user',
      'edit',
      'grace',
      '--title',
      'Security Analyst',
      '--clearance',
      'confidential',
    ]),
  ).toMatchObject({ role: 'analyst', clearance: 'confidential' });

  expect(await cli.json(['user', 'disable', 'grace', '--yes'])).toMatchObject({
    status: 'disabled',
  });
  expect(await cli.json(['user', 'enable', 'grace'])).toMatchObject({ status: 'active' });
  expect((await cli(['user', 'reset', 'grace'])).stderr).toContain('--yes');
  await signIn(server.client, 'Grace');
  expect((await cli(['user', 'reset', 'grace', '--yes'])).stdout).toContain('/invite#');
  await expect(signIn(server.client, 'Grace')).rejects.toMatchObject(REFUSED);
  expect(await cli.json(['attempt', 'list', '-q', 'success:false'])).toMatchObject([
    { username: 'Grace' },
  ]);
});

it('ends a session by the id that the list gives', async () => {
  const cli = cliFor(server.client);
  const { client } = await newPerson(server.client, { name: 'alan' });
  const [id] = (await cli(['session', 'list', '-q', 'username:alan method:password'])).stdout.split(
    '\t',
  );
  expect((await cli(['session', 'terminate', id, '--yes'])).status).toBe(0);
  await expect(client.call(api.session.get)).rejects.toMatchObject(REFUSED);
});

it('renames an organisation and sets its ranges, naming the option that is wrong', async () => {
  const cli = cliFor(server.client);
  const { organisation } = await server.newOrganisation();
  const set = ['org', 'edit', organisation.name, '--name', 'Acme', '--private-ranges'];
  expect(await cli([...set, '10.0.0.1'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--private-ranges: '),
  });
  expect(await cli.json([...set, '10.20.0.0/16, fd00::/8'])).toMatchObject({
    name: 'Acme',
    privateRanges: ['10.20.0.0/16', 'fd00::/8'],
  });
});

it('makes an ingest token that imports a log and reads nothing', async () => {
  const created = await cliFor(server.client).json([
    'token',
    'create',
    '--role',
    'ingest',
    '--expires',
    '2',
  ]);
  expect(created.expiresAt).not.toBeNull();
  const shipper = cliFor(server.client.with({ token: created.token }));
  const input = '{"@timestamp": "2026-03-10T09:15:02Z", "message": "shipped"}\n';
  expect(await shipper.json(['import', '-'], { input })).toMatchObject([{ records: 1 }]);
  expect((await shipper(['hunt', 'shipped'])).status).toBe(4);
});
