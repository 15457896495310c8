import { followImport, type ApiClient } from '@parapet/api-client';
import { api, DETECTION_BYTES, messageOf, type Import } from '@parapet/core';

/** A file on its way from the browser to the end of its import. */
export type UploadState =
  | { stage: 'waiting' }
  | { stage: 'sending'; sent: number }
  | { stage: 'stored'; import: Import }
  | { stage: 'failed'; reason: string }
  | { stage: 'cancelled' };

async function readStart(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.slice(0, DETECTION_BYTES).arrayBuffer());
  } catch {
    throw new Error('It cannot be read. If it is a folder, drop the files that are in it.');
  }
}

/** Reports every step, the last one included, and never throws. */
export async function upload(
  client: ApiClient,
  file: File,
  signal: AbortSignal,
  report: (state: UploadState) => void,
): Promise<void> {
  const query = { name: file.name };
  const stored = (state: Import): void => report({ stage: 'stored', import: state });
  try {
    signal.throwIfAborted();
    report({ stage: 'sending', sent: 0 });
    // A large file of no known format is refused at once, not after it has all been sent.
    await client.call(api.imports.detect, { query, file: await readStart(file), signal });
    const onSent = (sent: number): void => report({ stage: 'sending', sent });
    const started = await client.call(api.imports.create, { query, file, signal, onSent });
    stored(started);
    await followImport(client, started, stored);
  } catch (error) {
    report(signal.aborted ? { stage: 'cancelled' } : { stage: 'failed', reason: messageOf(error) });
  }
}
