import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { api, DAY } from '@parapet/core';
import { describeOnEachDatabase, ownServer, useServer } from '@parapet/testkit';
import { newPerson } from '@parapet/testkit/people';
import { expect, it } from 'vitest';
import { Database } from '../database/database';
import { Retention } from '../time/retention';

it("does not start with another key than its database's", async () => {
  const server = await ownServer();
  writeFileSync(join(server.dataDir, 'secret.key'), 'another key');
  await expect(server.restart()).rejects.toThrow(/written with another secret key/);
});

describeOnEachDatabase('the audit chain', (database) => {
  const server = useServer({ database });

  /** An organisation with five records. */
  async function chain() {
    const { organisation, client } = await server.newOrganisation();
    const write = (name = 'token') =>
      client.call(api.tokens.create, { body: { name, role: 'viewer' } });
    await Promise.all([write('Zoë \uD83D "quoted"'), write()]);
    const own = `"organisationId" = '${organisation.id}'`;
    return {
      client,
      write,
      // As someone with the database and without the key would.
      tamper: (sql) =>
        server.get(Database).write(null, ({ manager }) => manager.query(sql.replace('OWN', own))),
      verify: async () => (await client.call(api.audit.verify)).chains[0],
    };
  }

  it('holds when nothing was touched', async () => {
    const { client, verify } = await chain();
    const [last] = await client.all(api.audit.list, { query: { sort: '-sequence' } });
    expect(await verify()).toMatchObject({ records: 5, fault: null, head: last.hash });
  });

  it('holds whatever a viewer reports, and refuses details nested without end', async () => {
    const { client: admin, verify } = await chain();
    const { name, client } = await newPerson(admin, { role: 'viewer' });
    const report = (type, details) =>
      fetch(server.url + api.polipus.trackActivity.path, {
        method: 'POST',
        headers: { authorization: `Bearer ${client.options.token}` },
        body: `{"polipusUserId": "${name}", "activityType": "${type}", "actionDetails": ${details}}`,
      }).then(({ status }) => status);
    const odd = String.raw`{"b": "\u0000\ud83d", "1": 1e999, "__proto__": {"a": 1}, "toJSON": 1}`;
    expect.soft(await report('view', '['.repeat(100_000) + ']'.repeat(100_000))).toBe(400);
    expect(await report('view', odd)).toBe(200);
    expect.soft((await verify()).fault).toBeNull();
    expect(await report(String.raw`half an emoji \ud83d`, 'null')).toBe(200);
    expect((await verify()).fault).toBeNull();
  });

  it.each([
    [
      'a changed actor',
      `UPDATE audit_records SET actor = 'x' WHERE OWN AND sequence >= 3`,
      'altered',
      3,
    ],
    [
      'unreadable details',
      `UPDATE audit_records SET details = '{' WHERE OWN AND sequence = 2`,
      'altered',
      2,
    ],
    [
      'a deleted first record',
      'DELETE FROM audit_records WHERE OWN AND sequence = 1',
      'missing',
      1,
    ],
    ['a gap', 'DELETE FROM audit_records WHERE OWN AND sequence = 3', 'missing', 3],
    ['a cut end', 'DELETE FROM audit_records WHERE OWN AND sequence > 3', 'missing', 4],
    ['an emptied trail', 'DELETE FROM audit_records WHERE OWN', 'missing', 1],
  ])(
    'names the first fault after %s, also once more is written',
    async (_case, sql, kind, sequence) => {
      const { tamper, write, verify } = await chain();
      await tamper(sql);
      expect((await verify()).fault).toMatchObject({ kind, sequence });
      await write();
      expect((await verify()).fault).toMatchObject({ kind, sequence });
    },
  );

  it("is not mended by cutting the end and resetting the chain's own note of it", async () => {
    const { tamper, write, verify } = await chain();
    await tamper('DELETE FROM audit_records WHERE OWN AND sequence > 3');
    await tamper('UPDATE audit_chains SET "lastSequence" = 3 WHERE OWN');
    await write();
    expect((await verify()).fault).toMatchObject({ kind: 'missing', sequence: 4 });
  });

  it('records an export once, with what was asked for', async () => {
    const { client } = await chain();
    await client.all(api.tokens.list, { query: { purpose: 'export', q: 'role:viewer', limit: 1 } });
    expect(await client.all(api.audit.list, { query: { q: 'action:list.export' } })).toMatchObject([
      { target: '/api/tokens', details: { q: 'role:viewer' } },
    ]);
  });

  it('survives pruning, which a back-dated record cannot hide behind', async () => {
    const aged = await chain();
    server.clock.advance(4 * 365 * DAY);
    await aged.write();
    const backDated = await chain();
    await backDated.tamper(
      `UPDATE audit_records SET "at" = '2001-01-01T00:00:00.000Z' WHERE OWN AND sequence = 1`,
    );
    await server.get(Retention).prune();
    expect(await aged.verify()).toMatchObject({ pruned: 5, records: 1, fault: null });
    expect((await backDated.verify()).fault).toMatchObject({ kind: 'altered', sequence: 1 });
  });
});
