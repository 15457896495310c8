import { api, DUMP_UPLOAD_PATH, TUS_MEDIA_TYPE } from '@parapet/core';
import { limeDump, rawDump, workstationFiles } from '@parapet/engines/making-dumps';
import { scratchFolder, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { createHash } from 'node:crypto';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const server = useServer();
const DUMP = limeDump([{ start: 0x1000, bytes: rawDump(40_000, [[30_000, 'late']]) }]);
const sha256 = createHash('sha256').update(DUMP).digest('hex');

it("resumes a dump, and attaches the Volatility's output that comes with it", async () => {
  const { client } = await server.newOrganisation();
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'image'), DUMP);
  utimesSync(join(cwd, 'image'), 1, 1);
  writeFileSync(join(cwd, 'a.json'), workstationFiles(new Date())['windows.pslist.json']);
  const tus = { 'tus-resumable': '1.0.0' };
  const metadata = `filename ${btoa('image')},fingerprint ${btoa('1000')}`;
  const { id } = await client.call(api.memoryUploads.create, {
    headers: { ...tus, 'upload-length': `${DUMP.length}`, 'upload-metadata': metadata },
  });
  await client.send('PATCH', `${DUMP_UPLOAD_PATH}/${id}`, {
    headers: { ...tus, 'upload-offset': '0', 'content-type': TUS_MEDIA_TYPE },
    body: DUMP.subarray(0, 10_000),
  });

  expect(await cliFor(client).json(['import', 'a.json', 'image'], { cwd })).toMatchObject([
    { file: 'image', format: 'memory', id, sha256, records: 1, alerts: 0 },
    { file: 'a.json', format: 'volatility', records: 11, alerts: expect.toSatisfy((n) => n > 0) },
  ]);
  expect(await client.all(api.memoryDumps.list)).toMatchObject([{ id, processCount: 11 }]);
});

it('waits for the analysis of a piped dump too', async () => {
  const { client } = await server.newOrganisation();
  await cliFor(client).json(['import', '-'], { input: DUMP });
  expect(await client.all(api.memoryDumps.list)).toMatchObject([{ status: 'completed', sha256 }]);
});
