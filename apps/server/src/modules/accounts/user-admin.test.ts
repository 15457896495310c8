import { api, MINUTE, SECURITY_EVENTS_QUERY } from '@parapet/core';
import { describeOnEachDatabase, importText, listen, ownServer, useServer } from '@parapet/testkit';
import { enrolTotp, newPerson, PASSPHRASE, secretOf, signIn } from '@parapet/testkit/people';
import { expect, it } from 'vitest';
import { recoveryLink } from './recovery-link';

const update = (client, { id }, body) => client.call(api.users.update, { params: { id }, body });
const accept = (client, link) =>
  client.call(api.session.acceptInvitation, {
    body: { secret: secretOf(link), password: PASSPHRASE },
  });

it('keeps the last administrator, and recovers them from the host with a link that works once', async () => {
  const server = await ownServer();
  const root = await newPerson(server.client, { name: 'root', role: 'admin' });
  for (const change of [{ role: 'viewer' }, { disabled: true }]) {
    await expect(update(server.client, root, change)).rejects.toThrow(
      'root is the last administrator',
    );
  }

  await enrolTotp(root.client, server.clock.now());
  const linkFor = (name, data = server.dataDir) =>
    recoveryLink(name, { data, env: {} }, server.clock.now());
  await expect(accept(server.client, linkFor('rot'))).rejects.toThrow(
    'The administrators are: root',
  );
  await expect(
    accept(server.client, linkFor('root', (await ownServer()).dataDir)),
  ).rejects.toMatchObject({ status: 403 });
  const late = linkFor('root');
  server.clock.advance(16 * MINUTE);
  await expect(accept(server.client, late)).rejects.toMatchObject({ status: 403 });

  const link = linkFor('root');
  await accept(server.client, link);
  await expect(accept(server.client, link)).rejects.toMatchObject({ status: 403 });
  await expect(root.client.call(api.session.get)).rejects.toMatchObject({ status: 401 });
  expect((await (await signIn(server.client, 'root')).call(api.credentials.get)).totp).toBe(false);
});

describeOnEachDatabase('managing users', (database) => {
  const server = useServer({ database });

  it('takes the role and clearance from a job title', async () => {
    const user = await server.client.call(api.users.invite, {
      body: { name: 'preset', title: 'Security Analyst' },
    });
    expect(user).toMatchObject({ role: 'analyst', clearance: 'secret', status: 'invited' });
  });

  it('applies a change of role to open sessions at once, and opens a security event', async () => {
    const { client: admin } = await server.newOrganisation();
    const person = await newPerson(admin, { role: 'viewer' });
    await expect(person.client.all(api.users.list)).rejects.toMatchObject({ status: 403 });
    await update(admin, person, { role: 'admin' });
    expect(await person.client.all(api.users.list)).toHaveLength(1);
    expect(await admin.all(api.alerts.list, { query: { q: SECURITY_EVENTS_QUERY } })).toMatchObject(
      [
        {
          severity: 'high',
          description: `API token changed ${person.name}'s role from viewer to admin.`,
        },
      ],
    );
  });

  it('shuts a disabled user out at once, as if the passphrase were wrong, until enabled', async () => {
    const person = await newPerson(server.client);
    const heard = await listen(person.client);
    await update(server.client, person, { disabled: true });
    await expect.poll(() => heard.status).toBe('lost');
    await expect(signIn(server.client, person.name)).rejects.toMatchObject({
      code: 'wrong_credentials',
    });
    await update(server.client, person, { disabled: false });
    await expect(person.client.call(api.session.get)).rejects.toMatchObject({ status: 401 });
    expect((await (await signIn(server.client, person.name)).call(api.session.get)).id).toBe(
      person.id,
    );
  });

  it('resets a user to a new invitation', async () => {
    const person = await newPerson(server.client);
    await enrolTotp(person.client, server.clock.now());
    const reset = await server.client.call(api.users.reset, { params: { id: person.id } });
    expect(reset).toMatchObject({ status: 'invited', totp: false });
    await expect(signIn(server.client, person.name)).rejects.toMatchObject({
      code: 'wrong_credentials',
    });
    expect((await accept(server.client, reset.invitationLink)).userId).toBe(person.id);
  });

  it('lets nobody grant or take over a clearance above their own', async () => {
    const { client: token } = await server.newOrganisation();
    const [low, high] = [
      await newPerson(token, { role: 'admin' }),
      await newPerson(token, { clearance: 'secret' }),
    ];
    await expect(update(low.client, low, { clearance: 'secret' })).rejects.toMatchObject({
      status: 403,
    });
    await expect(update(low.client, low, { title: 'System Administrator' })).rejects.toMatchObject({
      status: 403,
    });
    await expect(newPerson(low.client, { clearance: 'secret' })).rejects.toMatchObject({
      status: 403,
    });
    await expect(
      low.client.call(api.users.reset, { params: { id: high.id } }),
    ).rejects.toMatchObject({ status: 403 });
  });

  it('lets staff hunt and triage across all clients, each by the role they hold there', async () => {
    const clients = [await server.newOrganisation(), await server.newOrganisation()];
    for (const { client } of clients) {
      await importText(client, 'bad.txt', '203.0.113.77\n');
      await importText(client, 'app.jsonl', '{"source.ip":"203.0.113.77"}\n');
    }
    const staff = await newPerson(server.client);
    await update(server.client, staff, {
      organisationRoles: { [clients[1].organisation.id]: 'viewer' },
    });
    const across = staff.client.with({ organisation: '*' });
    expect((await across.page(api.events.list, { query: { q: '203.0.113.77' } })).total).toBe(2);
    expect(
      await across.call(api.indicators.lookUp, { query: { value: '203.0.113.77' } }),
    ).toHaveLength(2);

    const alerts = await across.all(api.alerts.list, {
      query: { q: '203.0.113.77', sort: 'detectedAt' },
    });
    const acknowledge = ({ id }) =>
      across.call(api.alerts.acknowledge, { params: { id } }).then(
        () => true,
        () => false,
      );
    expect(await Promise.all(alerts.map(acknowledge))).toEqual([true, false]);
  });

  it('lets an ingest token send a log, and no indicators', async () => {
    const { client: admin } = await server.newOrganisation();
    const { token } = await admin.call(api.tokens.create, {
      body: { name: 'shipper', role: 'ingest' },
    });
    const shipper = admin.with({ token });
    expect(await importText(shipper, 'app.jsonl', '{"message":"hello"}\n')).toMatchObject({
      records: 1,
    });
    await expect(importText(shipper, 'bad.txt', '203.0.113.7\n')).rejects.toMatchObject({
      status: 403,
    });
    const { id } = await importText(admin, 'bad.txt', '203.0.113.7\n');
    await expect(shipper.call(api.imports.get, { params: { id } })).rejects.toMatchObject({
      status: 404,
    });
    expect((await listen(shipper)).status).toBe('lost');
  });
});
