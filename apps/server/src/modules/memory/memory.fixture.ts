import { followDump, uploadDump, type ApiClient } from '@parapet/api-client';
import { api, type MemoryAnalysisDetail, type MemoryDump } from '@parapet/core';

export interface Analysed {
  dump: MemoryDump;
  analysis: MemoryAnalysisDetail;
}

export async function analysed(client: ApiClient, { id }: { id: string }): Promise<Analysed> {
  const dump = await followDump(client, id);
  const params = { id: dump.analysisId ?? 'none' };
  return { dump, analysis: await client.call(api.memoryAnalyses.get, { params }) };
}

export async function upload(client: ApiClient, name: string, bytes: Buffer): Promise<Analysed> {
  return analysed(client, await uploadDump(client, new File([new Uint8Array(bytes)], name)));
}
