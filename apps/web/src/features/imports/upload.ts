import { ApiError, followImport, type ApiClient } from '@parapet/api-client';
import {
  api,
  DETECTION_BYTES,
  DUMP_IMPORT_FORMAT,
  messageOf,
  type Import,
  type UploadOptions,
} from '@parapet/core';

/** For times that name no year or zone. */
export type TimeOptions = Pick<UploadOptions, 'year' | 'tz'>;

export type ReadingOptions = TimeOptions & Pick<UploadOptions, 'as'>;

/** A file on its way from the browser to the end of its import. */
export type UploadState =
  | { stage: 'waiting' }
  | { stage: 'sending'; sent: number }
  | { stage: 'stored'; import: Import }
  /** A memory dump has arrived, and is analysed apart from imports. */
  | { stage: 'dump'; id: string }
  | { stage: 'failed'; reason: string; isUnknown?: boolean }
  | { stage: 'cancelled' };

async function readStart(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.slice(0, DETECTION_BYTES).arrayBuffer());
  } catch {
    throw new Error('It cannot be read. It may have been moved or changed since it was chosen.');
  }
}

/** Reports every step, the last one included, and never throws. */
export async function upload(
  client: ApiClient,
  file: File,
  options: ReadingOptions,
  signal: AbortSignal,
  report: (state: UploadState) => void,
): Promise<void> {
  const query = {
    ...options,
    name: file.name,
    modified: new Date(file.lastModified).toISOString(),
  };
  const stored = (state: Import): void => report({ stage: 'stored', import: state });
  let format: string | undefined;
  try {
    signal.throwIfAborted();
    report({ stage: 'sending', sent: 0 });
    // A large file of no known format is refused at once, not after it has all been sent.
    const start = await readStart(file);
    format =
      options.as === DUMP_IMPORT_FORMAT
        ? options.as
        : (await client.call(api.imports.detect, { query, file: start, signal })).id;
    if (format === DUMP_IMPORT_FORMAT)
      return await (await import('./send-dump')).sendDump(client, file, signal, report);
    const onSent = (sent: number): void => report({ stage: 'sending', sent });
    const started = await client.call(api.imports.create, { query, file, signal, onSent });
    stored(started);
    await followImport(client, started, stored);
  } catch (error) {
    const isUnknown =
      !format && !options.as && file.size > 0 && error instanceof ApiError && error.status !== 403;
    report(
      signal.aborted
        ? { stage: 'cancelled' }
        : { stage: 'failed', reason: messageOf(error), isUnknown },
    );
  }
}
