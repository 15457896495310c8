import { followImport, type ApiClient } from '@parapet/api-client';
import { api, type Import, type MalwareAnalysisDetail } from '@parapet/core';
import { vi } from 'vitest';

/** Uploads a file for analysis, whatever it is, and gives its import with the analysis. */
export async function analyseFile(
  client: ApiClient,
  name: string,
  content: string | Uint8Array,
): Promise<MalwareAnalysisDetail & { imported: Import }> {
  const upload = { query: { name, as: 'sample' }, file: Buffer.from(content) };
  const imported = await followImport(client, await client.call(api.imports.create, upload));
  const query = { q: `sha256:${imported.sha256} and environment:built-in` };
  const all = await client.all(api.malwareAnalyses.list, { query });
  const id = all.find(({ fileName }) => fileName === name)?.id;
  if (!id) throw new Error(`${name} has no analysis. ${imported.error}`);
  return { ...(await client.call(api.malwareAnalyses.get, { params: { id } })), imported };
}

/** The analysis, once it has ended or is as `isReady` wants it. */
export function analysisWhen(
  client: ApiClient,
  id: string,
  isReady = (analysis: MalwareAnalysisDetail): boolean => analysis.verdict !== null,
): Promise<MalwareAnalysisDetail> {
  return vi.waitFor(async () => {
    const analysis = await client.call(api.malwareAnalyses.get, { params: { id } });
    if (!isReady(analysis)) throw new Error(`The analysis still says: ${analysis.summary}`);
    return analysis;
  }, 20_000);
}
