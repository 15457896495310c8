import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { scratchFolder } from '@parapet/testkit/scratch';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();
const log = (lines: number) =>
  Array.from(
    { length: lines },
    (_, at) => `{"@timestamp":"2026-01-01T00:00:00Z","message":"line ${at}"}\n`,
  ).join('');

async function opened() {
  const { client } = await server.newOrganisation();
  const app = open(client);
  await app.shows('● live');
  return { ...app, client, folder: scratchFolder() };
}

it('completes a path, says what is wrong with one, and keeps its warnings until they are read', async () => {
  const { folder, press, screen, shows } = await opened();
  mkdirSync(join(folder, 'logs'));
  writeFileSync(join(folder, 'logs', 'app.jsonl'), log(2));
  writeFileSync(join(folder, 'logs', 'empty.log'), '');
  press(`I${folder}/lo\r`);
  await shows('✗ no such file or directory');
  press('\t');
  await shows('app.jsonl  empty.log');
  press('\r');
  await shows(/Imported 1 file: 2 records, 0 alerts +I 1 warning/);
  press('I');
  await shows(/empty\.log is empty/);
  press('\r');
  await expect.poll(screen).not.toContain('Imported 1 file');
});

it('cancels an import that is under way, and stores nothing of it', async () => {
  const { client, folder, press, shows } = await opened();
  writeFileSync(join(folder, 'long.jsonl'), log(100_000));
  press(`I${folder}/long.jsonl\rIj\r`);
  await shows('Cancelled: 0 of 1 file imported');
  expect(await client.call(api.events.list)).toEqual([]);
});
