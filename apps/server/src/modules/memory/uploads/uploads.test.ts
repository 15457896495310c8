import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { followDump, uploadDump } from '@parapet/api-client';
import { api, DAY, DUMP_UPLOAD_PATH, TUS_MEDIA_TYPE } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { Upload } from 'tus-js-client';
import { expect, it, vi } from 'vitest';
import { Retention } from '../../../platform/time/retention';

const server = useServer({ env: { PARAPET_DUMP_MAX_GB: '0.001' } });
const BYTES = randomBytes(300_000);
const SHA256 = createHash('sha256').update(BYTES).digest('hex');
const TUS = { 'tus-resumable': '1.0.0' };
const PATCH = { ...TUS, 'content-type': TUS_MEDIA_TYPE };

const fileOf = (name) => new File([BYTES], name, { lastModified: 1 });
const partials = () => readdirSync(join(server.dataDir, 'uploads'));
const pathOf = ({ id }) => `${DUMP_UPLOAD_PATH}/${id}`;
const get = ({ id }) => server.client.call(api.memoryDumps.get, { params: { id } });
const hashOf = async ({ id }) => (await followDump(server.client, id)).sha256;

const create = (name, length = BYTES.length, fingerprint = '1') =>
  server.client.call(api.memoryUploads.create, {
    headers: {
      ...TUS,
      'upload-length': `${length}`,
      'upload-metadata': `filename ${btoa(name)},fingerprint ${btoa(fingerprint)}`,
    },
  });

const append = (dump, offset, body) =>
  server.client.send('PATCH', pathOf(dump), {
    headers: { ...PATCH, 'upload-offset': `${offset}` },
    body,
  });

const offsetOf = async (dump) =>
  (await server.client.send('HEAD', pathOf(dump), { headers: TUS })).header('upload-offset');

async function begun(name) {
  const dump = await create(name);
  await append(dump, 0, BYTES.subarray(0, 75_000));
  return dump;
}

// First, while there is no worker that the restart would end.
it('resumes the same file after a restart, and sends only the rest', async () => {
  const earlier = await begun('resumed.mem');
  await server.restart();
  expect(await get(earlier)).toMatchObject({ status: 'uploading', progress: 0.25 });
  const file = fileOf('resumed.mem');
  const slice = vi.spyOn(file, 'slice');
  const dump = await uploadDump(server.client, file);
  expect(dump.id).toBe(earlier.id);
  expect(slice.mock.calls).toEqual([[75_000, 300_000]]);
  expect(await hashOf(dump)).toBe(SHA256);
});

it("takes a dump from tus's own client, in parts", async () => {
  const url = await new Promise((resolve, onError) => {
    const upload = new Upload(BYTES, {
      endpoint: server.url + DUMP_UPLOAD_PATH,
      headers: { authorization: `Bearer ${server.client.options.token}` },
      metadata: { filename: 'büro.mem' },
      chunkSize: 70_000,
      onError,
      onSuccess: () => resolve(upload.url),
    });
    upload.start();
  });
  const dump = await followDump(server.client, url.split('/').at(-1));
  expect(dump).toMatchObject({ fileName: 'büro.mem', status: 'completed', sha256: SHA256 });
  expect(partials()).not.toContain(dump.id);
});

it('does not join another file of the same name and size to an unfinished upload', async () => {
  const earlier = await begun('twin.mem');
  expect((await create('twin.mem')).id).toBe(earlier.id);
  expect((await create('twin.mem', BYTES.length, '2')).id).not.toBe(earlier.id);
});

it('carries on by itself when the connection breaks', async () => {
  let cuts = 0;
  async function* slice(start, end) {
    yield BYTES.subarray(start, Math.min(start + 120_000, end));
    if (start + 120_000 >= end) return;
    await vi.waitUntil(async () => (await get(started)).progress > start / BYTES.length);
    throw new Error(`cut ${++cuts}`);
  }
  let started;
  const file = { name: 'cut.mem', size: BYTES.length, lastModified: 1, slice };
  const options = { retryDelays: [0, 0, 0, 0, 0], onStarted: (dump) => (started = dump) };
  expect(await hashOf(await uploadDump(server.client, file, options))).toBe(SHA256);
  expect(cuts).toBeGreaterThan(1);
});

it('ends a request that has gone silent when its sender asks again', async () => {
  const dump = await create('silent.mem');
  const release = new AbortController();
  async function* silent() {
    yield BYTES.subarray(0, 150_000);
    await once(release.signal, 'abort');
  }
  const stuck = append(dump, 0, silent()).catch((error) => error.name);
  await vi.waitUntil(async () => (await get(dump)).progress === 0.5);
  expect(await offsetOf(dump)).toBe('150000');
  expect(await stuck).toBe('UnreachableError');
  release.abort();
});

it('starts again when the bytes are gone, as after a restore', async () => {
  const dump = await begun('restored.mem');
  rmSync(join(server.dataDir, 'uploads', dump.id));
  expect(await offsetOf(dump)).toBe('0');
  expect((await append(dump, 0, BYTES.subarray(0, 10))).header('upload-offset')).toBe('10');
});

it('refuses a part at the wrong place or past the end, and keeps what it has', async () => {
  const dump = await begun('kept.mem');
  expect((await append(dump, 10, BYTES)).status).toBe(409);
  expect((await append(dump, 75_000, BYTES)).status).toBe(413);
  const plain = { headers: { ...TUS, 'upload-offset': '75000' }, body: BYTES };
  expect((await server.client.send('PATCH', pathOf(dump), plain)).status).toBe(415);
  expect((await server.client.send('HEAD', pathOf(dump))).status).toBe(412);
  expect(await offsetOf(dump)).toBe('75000');
});

it('refuses at once a dump that is empty, too large or has no name', async () => {
  await expect(create('a.mem', 0)).rejects.toThrow('a.mem is empty');
  await expect(create('a.mem', 1_000_001)).rejects.toThrow('over the limit of 1 MB');
  await expect(create('a.mem', -1)).rejects.toThrow('Upload-Length');
  await expect(create('')).rejects.toThrow('filename');
  const described = await server.client.send('OPTIONS', DUMP_UPLOAD_PATH);
  expect(described.header('tus-max-size')).toBe('1000000');
});

it('removes the bytes of a cancelled upload, and tells its sender', async () => {
  const dump = await begun('cancelled.mem');
  await server.client.call(api.memoryDumps.cancel, { params: { id: dump.id } });
  expect(partials()).not.toContain(dump.id);
  const reply = await append(dump, 75_000, BYTES.subarray(75_000));
  expect(reply).toMatchObject({ status: 410, text: expect.stringContaining('was cancelled') });
});

it('gives up an upload that nobody resumes for a week', async () => {
  const dump = await begun('forgotten.mem');
  await server.get(Retention).prune();
  expect(partials()).toContain(dump.id);
  expect((await get(dump)).interrupted).toBe(false);
  server.clock.advance(8 * DAY);
  expect((await get(dump)).interrupted).toBe(true);
  await server.get(Retention).prune();
  expect(await get(dump)).toMatchObject({
    status: 'failed',
    error: expect.stringMatching('7 days'),
  });
  expect(partials()).not.toContain(dump.id);
});
