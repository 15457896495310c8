import { describe, expect, it } from 'vitest';
import { readIntel } from '../read.fixture';

const id = (type: string, n = 1) =>
  `${type}--00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
const object = (type: string, more: object = {}, n = 1) => ({ type, id: id(type, n), ...more });
const indicator = (pattern: string, more: object = {}, n = 1) =>
  object('indicator', { pattern, ...more }, n);
const link = (from: string, type: string, to: string, n: number, more: object = {}) =>
  object('relationship', { source_ref: from, relationship_type: type, target_ref: to, ...more }, n);
const read = (...objects: unknown[]) => readIntel({ type: 'bundle', id: id('bundle'), objects });

const MD5 = '0123456789abcdef0123456789abcdef';
const JA4 = 't13d1516h2_8daaf6152771_b186095e22b6';
const WALLET = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const A = "domain-name:value = 'a.example'";
const B = "domain-name:value = 'b.example'";
const GREEN = 'marking-definition--34098fce-860f-48ae-8e50-ebd3cc5e41da';
const RED = 'marking-definition--e828b379-4e03-4974-9ac4-e53a884c97c1';

describe('STIX patterns', () => {
  it.each([
    [
      String.raw`[url:value = 'https://example.org/?n=o\'hara\\']`,
      ["url https://example.org/?n=o'hara\\"],
    ],
    ["[url:value='https://example.org/]OR[']", ['url https://example.org/]OR[']],
    [`[${A} OR (${B})]`, ['domain a.example', 'domain b.example']],
    [
      `([${A}] OR [${B}]) WITHIN 5 SECONDS START t'2026-01-01T00:00:00Z' STOP t'2027-01-01T00:00:00Z'`,
      ['domain a.example', 'domain b.example'],
    ],
    [
      "[ipv4-addr:value IN ('203.0.113.1', '203.0.113.2/32')]",
      ['ipv4 203.0.113.1', 'ipv4 203.0.113.2'],
    ],
    ["[ipv6-addr:value ISSUBSET '2001:DB8::/48']", ['cidr 2001:db8::/48']],
    [`[file:hashes.'MD5' = '${MD5}' AND file:size > 10]`, [`md5 ${MD5}`]],
    [`[file:hashes.SHA256 = '${MD5}${MD5}']`, [`sha256 ${MD5}${MD5}`]],
    [
      "[network-traffic:dst_ref.type = 'ipv4-addr' AND network-traffic:dst_ref.value = '203.0.113.1' AND network-traffic:dst_port = 443]",
      ['ipv4 203.0.113.1'],
    ],
    [
      "[email-message:from_ref.value = 'A@example.org' OR email-message:to_refs[*].value = 'victim@example.org']",
      ['email a@example.org'],
    ],
    [
      `[x-ja3:value = '${MD5}'] OR [network-traffic:extensions.'tls-ext'.ja4 = '${JA4}']`,
      [`ja3 ${MD5}`, `ja4 ${JA4}`],
    ],
    [`[cryptocurrency-wallet:value = '${WALLET}']`, [`wallet ${WALLET}`]],
    [`[${A} AND ${B}]`, ['domain a.example context', 'domain b.example context']],
    [
      `[${A}] OR [${B}] FOLLOWEDBY [process:name = 'x']`,
      ['domain a.example context', 'domain b.example context'],
    ],
    [`[${A} OR ${B} AND process:name = 'x']`, ['domain a.example', 'domain b.example context']],
    [
      `[${A} AND domain-name:resolves_to_refs[*].value = '203.0.113.1']`,
      ['domain a.example', 'ipv4 203.0.113.1 context'],
    ],
  ])('%s', async (pattern, expected) => {
    const { claims, skipped } = await read(indicator(pattern));
    const said = claims.map(
      ({ type, value, actionable }) => `${type} ${value}${actionable === false ? ' context' : ''}`,
    );
    expect([said, skipped]).toEqual([expected, 0]);
  });

  it.each(['!=', 'NOT =', 'NOT IN', 'NOT ISSUBSET', 'ISSUPERSET', 'LIKE', 'MATCHES', '>'])(
    'never lists what is compared by %s',
    async (operator) => {
      const { values, warnings } = await read(
        indicator(`[ipv4-addr:value ${operator} '203.0.113.1']`),
      );
      expect([values, warnings]).toEqual([
        [],
        [expect.stringContaining(`ipv4-addr:value ${operator}.`)],
      ]);
    },
  );

  it('counts and names what it cannot use, and keeps the rest', async () => {
    const { values, warnings, skipped } = await read(
      indicator('rule a { condition: true }', { pattern_type: 'yara' }, 1),
      indicator(`[file:hashes.imphash = '${MD5}']`, {}, 2),
      indicator(`[${B}`, {}, 3),
      indicator(`${'('.repeat(100_000)}[${B}]`, {}, 4),
      indicator(`[${A}]`, { confidence: 'high', labels: 7, valid_from: 'soon' }, 5),
      null,
    );
    expect([values, skipped]).toEqual([['a.example'], 3]);
    expect(warnings.join('\n')).toMatch(
      /number 6[^]*\(1\): yara[^]*file:hashes.imphash[^]*\(2\).*expected \].*nested too deeply/,
    );
  });
});

describe('STIX objects', () => {
  it('reads a bundle, an envelope, an array, a bare object and one a line alike', async () => {
    const one = indicator(`[${A}]`);
    const lines = `${JSON.stringify(one)}\n${JSON.stringify(object('identity'))}\n`;
    for (const file of [
      { more: false, objects: [one] },
      [one],
      one,
      lines,
      `\`\`\`json\n${lines}\`\`\`\n`,
    ])
      expect((await readIntel(file)).values).toEqual(['a.example']);
    expect((await readIntel({}, 'stix')).records).toEqual([]);
    await expect(readIntel({ error: 'no' }, 'stix')).rejects.toThrow('not STIX');
  });

  it('gives a claim its report, its malware and the actor behind its campaign', async () => {
    const { claims, entities, relations } = await read(
      indicator(`[${A}]`, {
        confidence: 80,
        valid_from: '2026-01-01T00:00:00.123456Z',
        valid_until: '2026-02-01T01:00:00+01:00',
      }),
      object('campaign', { name: 'Low Tide' }),
      object('malware', { name: 'Mudlock', malware_types: ['ransomware'] }),
      object('intrusion-set', { name: 'Red Heron', aliases: ['Red Heron', 'Marsh'] }),
      object('location', { country: 'aq' }),
      object('report', {
        name: 'Tides',
        object_refs: [id('indicator'), id('campaign')],
        object_marking_refs: [GREEN],
      }),
      link(id('indicator'), 'indicates', id('campaign'), 1),
      link(id('indicator'), 'indicates', id('malware'), 2),
      link(id('campaign'), 'attributed-to', id('intrusion-set'), 3),
      link(id('intrusion-set'), 'originates-from', id('location'), 4),
    );
    expect(claims).toMatchObject([
      {
        confidence: 0.8,
        firstSeen: '2026-01-01T00:00:00.123Z',
        expiresAt: '2026-02-01T00:00:00.000Z',
        group: 'Red Heron',
        country: 'AQ',
        about: id('report'),
        report: 'Tides',
        tlp: 'green',
        tags: ['ransomware', 'malware', 'Mudlock'],
      },
    ]);
    expect(entities[2]).toMatchObject({ type: 'actor', aliases: ['Marsh'] });
    expect(relations.map(({ type }) => type)).toEqual([
      'indicates',
      'indicates',
      'attributed-to',
      'mentions',
    ]);
  });

  it('takes the strictest marking on any part, and repeats nothing stricter than that', async () => {
    const own = object('marking-definition', { extensions: { any: { tlp_2_0: 'amber+strict' } } });
    const { claims } = await read(
      indicator(`[${A}]`, { object_marking_refs: [GREEN] }, 1),
      indicator(
        `[${A}]`,
        { object_marking_refs: [GREEN], granular_markings: [{ marking_ref: RED }] },
        2,
      ),
      indicator(`[${A}]`, { object_marking_refs: [own.id] }, 3),
      own,
      object('threat-actor', { name: 'Secret', object_marking_refs: [RED] }),
      ...[1, 2].map((n) => link(id('indicator', n), 'indicates', id('threat-actor'), n)),
    );
    expect(claims.map(({ tlp, group }) => [tlp, group])).toEqual([
      ['green', undefined],
      ['red', 'Secret'],
      ['amber+strict', undefined],
    ]);
  });

  it('keeps the latest version in any order, and takes back what is revoked or benign', async () => {
    const { claims } = await read(
      indicator(`[${B}]`, { modified: '2026-01-01T00:00:00.5Z' }),
      indicator(`[${A}]`, { modified: '2026-01-01T00:00:00Z' }),
      indicator(`[${A}]`, { revoked: true }, 2),
      indicator(`[${A}]`, {}, 2),
      indicator(`[${A}]`, { indicator_types: ['benign'] }, 3),
    );
    expect(claims.map(({ value, revoked }) => [value, revoked])).toEqual([
      ['b.example', undefined],
      ['a.example', true],
      ['a.example', true],
    ]);
  });

  it('keeps observables as context, unless one is a sample of malware', async () => {
    const { claims } = await read(
      object('observed-data', {
        last_observed: '2026-01-01T00:00:00Z',
        objects: { 0: { type: 'domain-name', value: 'a.example' } },
      }),
      object('ipv4-addr', { value: '203.0.113.1' }),
      object('file', { hashes: { MD5 }, name: 'invoice.zip' }),
      object('malware', { sample_refs: [id('file')] }),
    );
    expect(claims).toMatchObject([
      { value: 'a.example', actionable: false, lastSeen: '2026-01-01T00:00:00.000Z' },
      { value: '203.0.113.1', actionable: false },
      { value: MD5, actionable: undefined },
    ]);
  });

  it('retires a technique in either of the two ways, and leads to its successor', async () => {
    const { entities, relations } = await read(
      object('attack-pattern', { x_mitre_deprecated: true }, 1),
      object('attack-pattern', { revoked: true }, 2),
      object('attack-pattern', {}, 3),
      link(id('attack-pattern', 2), 'revoked-by', id('attack-pattern', 3), 1),
    );
    expect(entities.map(({ retired }) => retired)).toEqual([true, true, undefined]);
    expect(relations).toMatchObject([{ type: 'revoked-by', to: id('attack-pattern', 3) }]);
  });
});
