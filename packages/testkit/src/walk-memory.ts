import { basename, dirname } from 'node:path';
import { followDump, uploadDump, type ApiClient } from '@parapet/api-client';
import { api, TUS_MEDIA_TYPE, TUS_VERSION, type MemoryDump } from '@parapet/core';
import { pslistRow, volatilityJson } from '@parapet/engines/making-dumps';
import type { Holdings, SampleRequest } from './walk';

// Any file will do as a raw dump.
export const DUMP_FOLDER = dirname(import.meta.filename);

const TUS = { 'tus-resumable': TUS_VERSION };
const FIRST_PART = { ...TUS, 'upload-offset': '0', 'content-type': TUS_MEDIA_TYPE };

const announcing = (name: string): Record<string, string> => ({
  ...TUS,
  'upload-length': '1',
  'upload-metadata': `filename ${Buffer.from(name).toString('base64')}`,
});

const begin = (client: ApiClient, name = 'unfinished.mem'): Promise<MemoryDump> =>
  client.call(api.memoryUploads.create, { headers: announcing(name) });

export async function fillMemory(client: ApiClient, marker: string): Promise<Holdings['ids']> {
  const { id } = await uploadDump(client, new File([marker], `${marker}.mem`));
  const { analysisId } = await followDump(client, id);
  const upload = await begin(client, marker);
  return { memoryDumps: id, memoryAnalyses: analysisId ?? undefined, memoryUploads: upload.id };
}

export const memorySamples = (fresh: string): Record<string, SampleRequest> => ({
  'memoryDumps.attach': {
    query: { name: 'pslist.json' },
    file: volatilityJson([pslistRow(4, 0, 'System', new Date())]),
  },
  'memoryDumps.take': { body: { name: basename(import.meta.filename) } },
  'memoryUploads.append': { headers: FIRST_PART, file: 'x' },
  'memoryUploads.create': { headers: announcing(fresh) },
  'memoryUploads.offset': { headers: TUS },
  'memoryUploads.terminate': { headers: TUS },
});

type Prepare = (client: ApiClient) => Promise<() => Promise<unknown>>;

export const PREPARED_MEMORY_WRITES: Record<string, Prepare> = {
  async 'memoryDumps.cancel'(client) {
    const { id } = await begin(client);
    return () => client.call(api.memoryDumps.cancel, { params: { id } });
  },
  async 'memoryUploads.terminate'(client) {
    const { id } = await begin(client);
    return () => client.call(api.memoryUploads.terminate, { params: { id }, headers: TUS });
  },
};
