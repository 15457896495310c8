import { readFileSync } from 'node:fs';
import { describeWithCorpus } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { flaggedBy, readIntel } from './read.fixture';

function countBy(words: string[]) {
  const counts: Record<string, number> = {};
  for (const word of words) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
}

describeWithCorpus('intelligence that others published', (pathOf) => {
  const bytes = (file: string) => readFileSync(pathOf(`intel/${file}`));
  const expected = () => JSON.parse(bytes('expected.json').toString());
  async function* each(folder: RegExp) {
    const files = Object.entries<any>(expected()).filter(([file]) => folder.test(file));
    expect(files.length).toBeGreaterThan(0);
    for (const [file, facts] of files) yield { file, facts, ...(await readIntel(bytes(file))) };
  }

  it('gives every value of the lists', async () => {
    for await (const { file, facts, claims, values, skipped } of each(
      /^lists\/(?!.*report)|wintego/,
    )) {
      const { other: _, ...shapes } = facts.distinct_by_shape;
      expect([file, countBy(claims.map(({ type }) => type)), skipped]).toEqual([file, shapes, 0]);
      expect(values).toEqual(expect.arrayContaining(facts.spot));
    }
  });

  it("gives a report's hashes and defanged values, and not its links", async () => {
    for await (const { facts, claims } of each(/report\.txt/)) {
      const others = claims.filter(({ type }) => type !== 'sha1').map(({ value }) => value);
      expect(claims.length - others.length).toBe(facts.distinct_sha1);
      expect(others.sort((a, b) => String(a).localeCompare(String(b)))).toEqual(
        facts.defanged_values
          .map((value: string) => value.toLowerCase())
          .sort((a, b) => String(a).localeCompare(String(b))),
      );
    }
  });

  it("gives the values and entities of OASIS's examples", async () => {
    for await (const { file, facts, values, entities } of each(/^stix\/(?!amnesty)/)) {
      const spots = facts.spot.filter(([path]: string[]) => !path?.startsWith('x509'));
      for (const [, value] of spots)
        expect(values.map((one) => one.replace(/\/$/, ''))).toContain(value.replace(/\/$/, ''));
      for (const [type, count] of Object.entries(
        countBy(entities.map(({ ref }) => ref.split('--')[0]!)),
      ))
        expect([file, type, count]).toEqual([file, type, facts.by_type[type]]);
    }
  });

  it("gives ATT&CK's techniques, groups, retirements and copyright", async () => {
    for await (const { facts, entities, relations } of each(/^attack/)) {
      const idOf = (ref: string) => entities.find((one) => one.ref === ref)?.externalId;
      const techniques = entities.filter(({ type }) => type === 'technique');
      const groups = entities.filter(({ type, retired }) => type === 'actor' && !retired);
      expect(techniques).toHaveLength(facts.techniques.all);
      expect(
        techniques
          .filter(({ retired }) => retired)
          .map(({ ref }) => idOf(ref))
          .sort((a, b) => String(a).localeCompare(String(b))),
      ).toEqual(facts.techniques.inactive_ids);
      expect(Object.fromEntries(groups.map((one) => [one.externalId, one.name]))).toEqual(
        facts.active_groups,
      );
      expect(
        relations
          .filter(({ type }) => type === 'revoked-by')
          .map(({ from, to }) => [idOf(from), idOf(to)])
          .sort((a, b) => String(a).localeCompare(String(b))),
      ).toEqual(facts.revoked_by);
      for (const { id, ...spot } of facts.spot)
        expect(techniques.find(({ externalId }) => externalId === id)).toMatchObject({
          ...spot,
          credit: expect.stringContaining('The MITRE Corporation'),
        });
    }
  });

  it('gives each MISP event as a report, with a claim for each attribute of a known type', async () => {
    const typed = /^(?:domain|hostname|ip-dst|url|md5|sha1|sha256|btc|dash|xmr|filename\|sha1)$/;
    for await (const { file, facts, claims, entities } of each(/^misp(?!.*manifest)/)) {
      const counts = Object.entries<number>(facts.by_type).filter(([type]) => typed.test(type));
      expect([file, claims.length]).toEqual([
        file,
        counts.reduce((sum, [, count]) => sum + count, 0),
      ]);
      expect(claims.some(({ actionable }) => actionable !== false)).toBe(facts.to_ids_true > 0);
      expect(entities[0]).toMatchObject({ ref: facts.events[0].uuid, name: facts.events[0].info });
    }
  });

  it('gives every entry of the galaxies', async () => {
    for await (const { facts, entities } of each(/^galaxy/)) {
      expect(new Set(entities.map(({ ref }) => ref)).size).toBe(facts.entries);
      for (const { uuid, value, country, some } of facts.spot) {
        const entity = entities.find(({ ref }) => ref === uuid);
        expect([entity?.name, entity?.country ?? null]).toEqual([value, country]);
        expect([value, ...(entity?.aliases ?? [])]).toEqual(expect.arrayContaining(some));
      }
    }
  });

  it('flags what the warning lists hold', async () => {
    for await (const { file, facts } of each(/^warninglists/)) {
      const probes = Object.keys(facts.probes);
      expect(await flaggedBy(bytes(file), probes)).toEqual(
        probes.filter((probe) => facts.probes[probe]),
      );
    }
  });
});
