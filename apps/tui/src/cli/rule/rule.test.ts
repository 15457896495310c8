import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { scratchFolder } from '@parapet/testkit/scratch';
import { eventLines, wordRule } from '@parapet/testkit/sigma-rules';
import { expect, it } from 'vitest';

const server = useServer();

it('imports a folder of rules as one, beside its log, and turns one off by its title', async () => {
  const [cli, folder] = [cliFor(server.client), scratchFolder()];
  mkdirSync(join(folder, 'linux'));
  const files = {
    'README.md': 'Our rules. Ask 203.0.113.7.',
    'linux/a.yml': wordRule('a', ['odd']),
    [`linux/${'b'.repeat(120)}.yaml`]: wordRule('b', ['never']),
    'linux/broken.yml': wordRule('c', ['x'], 'level: loud'),
    'shop.jsonl': eventLines('web1', 'odd'),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  expect(await cli.json(['import', folder])).toMatchObject([
    {
      file: folder,
      format: 'sigma',
      records: 2,
      warnings: expect.arrayContaining([expect.stringMatching(/^linux\/broken.yml, line 10/)]),
    },
    { records: 1, alerts: 1 },
  ]);
  expect(await cli.json(['rule', 'disable', 'rule A'])).toEqual({ matched: 1, changed: 1 });
  expect((await server.client.call(api.rules.get, { params: { id: 'a' } })).enabled).toBe(false);
});

it('checks YARA files as one pack, imports their folder, and exports them', async () => {
  const [cli, folder] = [cliFor(server.client), scratchFolder()];
  const [a, b, out] = [
    join(folder, 'a.yar'),
    join(folder, 'b.yar'),
    join(scratchFolder(), 'o.yar'),
  ];
  writeFileSync(a, 'rule top { condition: base }');
  writeFileSync(b, 'rule base { condition: filesize == 3 }');
  expect(await cli.json(['rule', 'check', a, b])).toEqual({ valid: 2, problems: [] });
  expect(await cli.json(['import', folder])).toMatchObject([{ format: 'yara', records: 2 }]);
  expect(await cli.json(['rule', 'export', out, '-q', 'origin:own'])).toMatchObject({
    exported: 2,
  });
  expect(await cli.json(['rule', 'check', out])).toEqual({ valid: 2, problems: [] });
});

it("replaces a rule's text from standard input", async () => {
  const { client } = await server.newOrganisation();
  const [{ id }] = await client.call(api.rules.create, { body: { text: wordRule('d', ['old']) } });
  await cliFor(client).json(['rule', 'edit', id, '-'], { input: wordRule('d', ['newer']) });
  expect((await client.call(api.rules.get, { params: { id } })).text).toContain('newer');
});
