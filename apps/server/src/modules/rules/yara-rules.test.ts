import { text as allOf } from 'node:stream/consumers';
import { api } from '@parapet/core';
import { parseYara, YaraScanner } from '@parapet/engines';
import { importText, useServer } from '@parapet/testkit';
import { zipOf } from '@parapet/testkit/archives';
import { wordRule } from '@parapet/testkit/sigma-rules';
import { expect, it } from 'vitest';
import { YaraRules } from './yara-rules';

const server = useServer();
const word = (name, more = '') =>
  `rule ${name} { strings: $a = "${name}" condition: $a ${more} }\n`;

async function tenant() {
  const { client, organisation } = await server.newOrganisation();
  const active = () => server.get(YaraRules).of(organisation.id);
  async function scan(content) {
    const scanner = new YaraScanner((await active()).rules);
    const found = scanner.scan(Buffer.from(content));
    scanner.close();
    return found.map(({ rule, severity }) => `${rule} ${severity}`).sort();
  }
  const exported = (query) => allOf(client.download(api.rules.export, { query }));
  return { client, active, scan, exported };
}

it("imports a pack but for its bad rule, and scans by each organisation's choices", async () => {
  const [{ client, active, scan }, other] = [await tenant(), await tenant()];
  const pack = zipOf({
    'README.md': 'Ours',
    'index.yar': 'include "a.yar"\ninclude "b.yara"',
    'a.yar': word('top', 'and base') + word('bad', 'and nope'),
    'b.yara': word('base'),
    'log.yml': wordRule('a', ['odd']),
  });
  expect(await importText(client, 'pack.zip', pack)).toMatchObject({
    format: 'yara',
    records: 3,
    skipped: 1,
    warnings: expect.arrayContaining([
      expect.stringMatching(/^a.yar, line 2: "bad" was skipped. Unknown/),
    ]),
  });
  expect(await scan('top base')).toEqual(['base high', 'top high']);
  expect(await other.scan('top base stratum+tcp:// donate-level')).toEqual(['Coin_Miner medium']);

  const { version } = await active();
  const choose = (id, body) => client.call(api.rules.update, { params: { id }, body });
  await choose('a', { enabled: false });
  expect((await active()).version).toBe(version);
  await choose('yara-base', { enabled: false });
  await choose('yara-top', { severity: 'low' });
  expect((await active()).version).not.toBe(version);
  expect(await scan('top base')).toEqual(['top low']);
});

it('checks, saves and edits a rule, which keeps its name', async () => {
  const { client, scan } = await tenant();
  const check = (text) => client.call(api.rules.check, { body: { text } });
  expect((await check('rule a {\n condition: b }')).problems).toMatchObject([
    { line: 2, column: 13 },
  ]);
  const file = Buffer.from(`\uFEFF${word('odd').replace('\n', '\r\n')}`, 'utf16le');
  expect(await importText(client, 'mine.txt', file)).toMatchObject({ format: 'yara', records: 1 });
  const params = { id: 'yara-odd' };
  const { text, version, ...rule } = await client.call(api.rules.get, { params });
  expect(rule).toMatchObject({ kind: 'yara', title: 'odd', enabled: true, query: null });
  expect(text).toBe(word('odd'));

  const rewrite = (next) =>
    client.call(api.rules.rewrite, { params, body: { text: next, version } });
  await expect(rewrite(word('even'))).rejects.toThrow('Name it odd');
  await expect(client.call(api.rules.backtest, { body: { text } })).rejects.toThrow('not events');
  await rewrite(word('odd', 'at 1'));
  expect([await scan('odd'), await scan(' odd')]).toEqual([[], ['odd high']]);
});

it('exports each kind apart, as a file that reads the same again', async () => {
  const { client, exported, active } = await tenant();
  const add = (text) => client.call(api.rules.create, { body: { text } });
  await add(`// Ours\n${word('z')}${word('a', 'and z')}`);
  expect(await exported({})).not.toContain('Coin_Miner');
  const { rules, problems } = parseYara(await exported({ kind: 'yara' }));
  expect(problems).toEqual([]);
  const names = (some) => some.map(({ name }) => name).sort();
  expect(names(rules)).toEqual(names((await active()).rules));
  const licensed = rules.filter(({ text }) => text.includes('// Licence: Apache'));
  expect(licensed).toHaveLength(rules.length - 2);

  await add(`private global ${word('gate')}${word('gated')}`);
  await expect(exported({ kind: 'yara' })).rejects.toThrow('global rule gate');
});
