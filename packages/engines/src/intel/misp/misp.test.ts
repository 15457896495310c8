import { describe, expect, it } from 'vitest';
import { readIntel } from '../read.fixture';

const MD5 = '0123456789abcdef0123456789abcdef';
const UUID = '00000000-0000-4000-8000-000000000001';
const tags = (...names: string[]) => names.map((name) => ({ name }));
const attribute = (type: string, value: string, more: object = {}) => ({
  type,
  value,
  to_ids: true,
  ...more,
});
const event = (more: object) => ({ uuid: UUID, info: 'Tides', date: '2026-05-01', ...more });
const read = (more: object) => readIntel({ Event: event(more) });

describe('MISP events', () => {
  it('reads every wrapping alike', async () => {
    const Attribute = [attribute('domain', 'a.example')];
    const Event = event({ Attribute });
    for (const file of [
      Event,
      { Event },
      [{ Event }],
      [Event],
      { response: [{ Event }] },
      { response: { Attribute } },
    ])
      expect((await readIntel(file)).values).toEqual(['a.example']);
    await expect(readIntel({ errors: 'no' }, 'misp')).rejects.toThrow('no MISP event');
  });

  it('splits composites, and takes no link, file name, victim or other kind of hash', async () => {
    const { claims, warnings } = await read({
      Attribute: [
        attribute('domain|ip', 'a.example|203.0.113.1'),
        attribute('ip-dst|port', '2001:db8::1|443'),
        attribute('filename|md5', `in|voice.zip|${MD5}`),
        attribute('ja3-fingerprint-md5', MD5),
        attribute('email-src', 'Billing <billing[at]example[.]org>'),
        attribute('link', 'https://example.org/report'),
        attribute('filename', 'invoice.zip'),
        attribute('email-dst', 'victim@example.org'),
        attribute('imphash', MD5),
      ],
    });
    expect(claims.map(({ type, value }) => `${type} ${value}`)).toEqual([
      'domain a.example',
      'ipv4 203.0.113.1',
      'ipv6 2001:db8::1',
      `md5 ${MD5}`,
      `ja3 ${MD5}`,
      'email billing@example.org',
    ]);
    expect(claims[0]).toMatchObject({
      about: UUID,
      report: 'Tides',
      link: 'https://example.org/report',
    });
    expect(warnings).toEqual([expect.stringContaining('(4): link, filename, email-dst, imphash.')]);
  });

  it('keeps what is not for detection as context, and takes back what is deleted', async () => {
    const { claims } = await read({
      Attribute: [
        attribute('domain', 'a.example', { to_ids: '0' }),
        attribute('domain', 'b.example', { deleted: '0' }),
      ],
      Object: [{ deleted: true, Attribute: [attribute('domain', 'c.example')] }],
    });
    expect(claims.map(({ actionable, revoked }) => [actionable, revoked])).toEqual([
      [false, undefined],
      [undefined, undefined],
      [undefined, true],
    ]);
  });

  it('takes the stricter TLP, the confidence and the actor from tags', async () => {
    const { claims } = await read({
      Tag: tags(
        'tlp:green',
        'misp-galaxy:threat-actor="Red Heron"',
        'misp:confidence-level="usually-confident"',
      ),
      Attribute: ['tlp:white', 'TLP:AMBER+STRICT'].map((tlp) =>
        attribute('md5', MD5, { Tag: tags(tlp) }),
      ),
    });
    expect(claims).toMatchObject([
      { tlp: 'green', group: 'Red Heron', confidence: 0.75 },
      { tlp: 'amber+strict' },
    ]);
  });

  it('keeps apart the clusters of an old event, which share one uuid', async () => {
    const GalaxyCluster = ['Red Heron', 'Blue Crane'].map((value) => ({ value, uuid: UUID }));
    const { entities, relations } = await read({
      Galaxy: [{ type: 'threat-actor', GalaxyCluster }],
    });
    expect(new Set(entities.map(({ ref }) => ref)).size).toBe(3);
    expect(relations).toHaveLength(2);
  });

  it("reads a feed's manifest as reports with no indicators", async () => {
    const { records } = await readIntel({ [UUID]: { info: 'a.example', Orgc: { name: 'Reed' } } });
    expect(records).toMatchObject([{ type: 'report', ref: UUID, credit: 'Reed' }]);
  });
});

describe('MISP galaxies', () => {
  it('keeps two actors that share an alias', async () => {
    const values = [
      {
        value: 'Red Heron',
        uuid: '1',
        meta: {
          synonyms: ['Marsh'],
          country: 'aq',
          motive: 'Espionage',
          'targeted-sector': ['Energy'],
        },
        related: [{ 'dest-uuid': '2', type: 'similar' }],
      },
      { value: 'Blue Crane', uuid: '2', meta: { synonyms: ['Marsh'] } },
      { uuid: '3' },
    ];
    expect(await readIntel({ type: 'threat-actor', values })).toMatchObject({
      entities: [
        {
          ref: '1',
          aliases: ['Marsh'],
          country: 'AQ',
          motives: ['Espionage'],
          targets: ['Energy'],
        },
        { ref: '2', aliases: ['Marsh'] },
      ],
      relations: [{ from: '1', type: 'similar', to: '2' }],
      skipped: 1,
    });
  });

  it("gives a ransomware family no leak site's link", async () => {
    const meta = {
      links: ['https://leaks.example'],
      refs: ['http://leaks.onion/', 'https://example.org/'],
    };
    const { entities } = await readIntel({
      type: 'ransomware',
      values: [{ value: 'Mudlock', meta }],
    });
    expect(entities).toMatchObject([
      { type: 'malware', motives: ['ransomware'], links: ['https://example.org/'] },
    ]);
  });

  it('refuses a galaxy of something else, by name', async () => {
    await expect(
      readIntel({ type: 'sector', values: [{ value: 'Energy', uuid: '1' }] }),
    ).rejects.toThrow('"sector"');
  });
});
