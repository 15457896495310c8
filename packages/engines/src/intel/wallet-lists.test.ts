import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describeWithCorpus } from '@parapet/testkit';
import { ransomwhereReply, sdnList } from '@parapet/testkit/intel-replies';
import { describe, expect, it } from 'vitest';
import { readIntel } from './read.fixture';

const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const TRON = 'TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2HC';
const OTHER_COIN = 'bnb1inventedaddressofanothercoin0000000000';
const SDN = sdnList({ 'KITE &amp; CO': [SEGWIT.toUpperCase(), TRON, OTHER_COIN], NOBODY: [] });

const ADVANCED = `<?xml version="1.0" encoding="utf-8"?>
<Sanctions xmlns="https://sanctions.example/ADVANCED_XML">
  <DateOfIssue CalendarTypeID="1"><Year>2026</Year><Month>3</Month><Day>4</Day></DateOfIssue>
  <ReferenceValueSets><FeatureTypeValues>
    <FeatureType ID="14">Website</FeatureType>
    <FeatureType ID="344">Digital Currency Address - XBT</FeatureType>
  </FeatureTypeValues></ReferenceValueSets>
  <DistinctParties><DistinctParty><Comment /><Profile ID="7">
    <Identity>
      <Alias Primary="false"><DocumentedName><DocumentedNamePart><NamePartValue>ALIAS</NamePartValue></DocumentedNamePart></DocumentedName></Alias>
      <Alias Primary="true"><DocumentedName DocNameStatusID="1">
        <DocumentedNamePart><NamePartValue>KITE</NamePartValue></DocumentedNamePart>
        <DocumentedNamePart><NamePartValue>Paper</NamePartValue></DocumentedNamePart>
      </DocumentedName></Alias>
    </Identity>
    <Feature FeatureTypeID="14"><FeatureVersion><VersionDetail>kite.example</VersionDetail></FeatureVersion></Feature>
    <Feature FeatureTypeID="344"><FeatureVersion><Comment /><VersionDetail>${SEGWIT}</VersionDetail></FeatureVersion></Feature>
  </Profile></DistinctParty></DistinctParties>
  <SanctionsEntries><SanctionsEntry ProfileID="7">
    <EntryEvent><Date><Year>2021</Year><Month>9</Month><Day>21</Day></Date></EntryEvent>
    <SanctionsMeasure SanctionsTypeID="1705"><Comment>Block</Comment></SanctionsMeasure>
    <SanctionsMeasure SanctionsTypeID="1"><Comment>CYBER2</Comment></SanctionsMeasure>
  </SanctionsEntry></SanctionsEntries>
</Sanctions>`;

describe("OFAC's list", () => {
  it('gives every address, whatever its label or coin, with the party and the date', async () => {
    const { claims, values, warnings } = await readIntel(SDN);
    expect([values, warnings]).toEqual([[SEGWIT, TRON, OTHER_COIN], []]);
    expect(claims[0]).toMatchObject({
      type: 'wallet',
      group: 'KITE & CO',
      note: expect.stringContaining('CYBER2'),
      tags: ['sanctions'],
      lastSeen: '2026-03-04T00:00:00.000Z',
    });
  });

  it('gives the day of the designation too in its advanced form', async () => {
    expect((await readIntel(ADVANCED)).claims).toMatchObject([
      {
        value: SEGWIT,
        group: 'KITE Paper',
        note: expect.stringMatching(/ CYBER2$/),
        firstSeen: '2021-09-21T00:00:00.000Z',
        lastSeen: '2026-03-04T00:00:00.000Z',
      },
    ]);
  });

  it.each([
    ['gzipped', gzipSync(SDN)],
    ['in UTF-16', Buffer.from(`\uFEFF${SDN.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['on one line', SDN.replace(/\n */g, '')],
  ])('reads the same %s', async (_, file) => {
    expect((await readIntel(file)).claims).toEqual((await readIntel(SDN)).claims);
  });

  it.each([
    [SDN.replace('</sdnList>', ''), 'cut short'],
    [SDN.replace('</sdnEntry>', ''), 'never closed'],
    [`<sdnList>${'<a>'.repeat(100)}`, 'nested too deeply'],
  ])('refuses a damaged file whole (%#)', async (file, cause) => {
    await expect(readIntel(file)).rejects.toThrow(cause);
  });

  it('warns when it holds fewer entries than it says', async () => {
    const { warnings } = await readIntel(SDN.replace('Count>2', 'Count>19000'));
    expect(warnings).toEqual([expect.stringContaining('19,000, but it holds 2')]);
  });
});

it("gives Ransomwhere's addresses with their families, and skips an entry that has none", async () => {
  const reply = ransomwhereReply({ PaperKite: SEGWIT, Unlabeled: TRON, Broken: 'n/a' });
  expect(await readIntel(reply)).toMatchObject({
    claims: [
      { value: SEGWIT, group: 'PaperKite', lastSeen: '2026-02-07T08:00:00.000Z' },
      { value: TRON, group: undefined, tags: ['ransomware'] },
    ],
    skipped: 1,
  });
});

describeWithCorpus('published lists of wallets', (pathOf) => {
  const bytes = (file: string) => readFileSync(pathOf(`crypto/${file}`));
  const expected = (file: string) => JSON.parse(bytes('expected.json').toString())[file];

  it("gives all of Ransomwhere's export", async () => {
    const file = 'ransomwhere/ransomwhere.json';
    const { claims, values, skipped } = await readIntel(bytes(file));
    expect([new Set(values).size, skipped]).toEqual([expected(file).distinct_addresses, 0]);
    for (const { address, family } of expected(file).spot)
      expect(claims.find(({ value }) => value === address)?.group).toBe(family);
  });

  it("gives the same of OFAC's extracted list as JSON, on one line too, and as text", async () => {
    const json = bytes('ofac/sanctioned_addresses_XBT.json');
    const { values } = await readIntel(bytes('ofac/sanctioned_addresses_XBT.txt'));
    for (const file of [json, JSON.parse(json.toString())])
      expect((await readIntel(file)).values).toEqual(values);
  });
});
