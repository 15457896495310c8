import { uploadDump, type ApiClient } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { UploadState } from './upload';

/** Resumes where an earlier upload of the file stopped. Cancelling gives up what has arrived. */
export async function sendDump(
  client: ApiClient,
  file: File,
  signal: AbortSignal,
  report: (state: UploadState) => void,
): Promise<void> {
  let id: string | undefined;
  try {
    const dump = await uploadDump(client, file, {
      signal,
      onStarted: (started) => (id = started.id),
      onSent: (sent) => report({ stage: 'sending', sent }),
    });
    report({ stage: 'dump', id: dump.id });
  } catch (error) {
    if (signal.aborted && id) await client.call(api.memoryDumps.cancel, { params: { id } });
    throw error;
  }
}
