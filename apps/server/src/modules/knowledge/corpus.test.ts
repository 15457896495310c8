import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { api } from '@parapet/core';
import { describeWithCorpus, importText, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';

describeWithCorpus('published knowledge', (pathOf) => {
  const server = useServer();

  async function load(file) {
    const { client } = await server.newOrganisation();
    await importText(client, basename(file), readFileSync(pathOf(`intel/${file}`)));
    return {
      client,
      expected: JSON.parse(readFileSync(pathOf('intel/expected.json'), 'utf8'))[file],
      get: (id) => client.call(api.knowledge.get, { params: { id } }),
    };
  }

  it('lists what is current in ATT&CK for ICS, with tactics in the order of its matrix', async () => {
    const { client, expected, get } = await load('attack/ics-attack-18.1.json');
    const actors = await client.all(api.knowledge.actors);
    expect(Object.fromEntries(actors.map(({ externalId, name }) => [externalId, name]))).toEqual(
      expected.active_groups,
    );
    expect(await client.all(api.knowledge.techniques)).toHaveLength(expected.techniques.active);
    expect(await client.all(api.knowledge.campaigns)).toHaveLength(
      expected.active_by_type.campaign,
    );
    expect(await client.all(api.knowledge.software)).toHaveLength(expected.active_by_type.malware);
    for (const [revoked, successor] of expected.revoked_by)
      expect((await get(revoked)).externalId).toBe(successor);
    const { tactics } = await client.call(api.knowledge.summary);
    expect(tactics.map(({ name }) => name.replaceAll('-', ' '))).toEqual(
      expected.tactics_in_matrix_order['ATT&CK for ICS'].map((name) => name.toLowerCase()),
    );
  });

  it("merges none of the actors in MISP's galaxy", async () => {
    const { client, expected, get } = await load('galaxy/threat-actor.json');
    expect((await client.page(api.knowledge.actors)).total).toBe(expected.entries);
    for (const [alias, names] of Object.entries(expected.shared_name_examples)) {
      const found = await client.all(api.knowledge.actors, { query: { q: `"${alias}"` } });
      expect(found.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
    }
    for (const { uuid, value, country } of expected.spot)
      expect(await get(uuid)).toMatchObject({ name: value, country });
  });
});
