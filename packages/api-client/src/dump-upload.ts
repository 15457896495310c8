import {
  api,
  DUMP_UPLOAD_PATH,
  dumpHasEnded,
  SECOND,
  TUS_MEDIA_TYPE,
  TUS_VERSION,
  type MemoryDump,
} from '@parapet/core';
import type { ApiClient } from './client';
import { ApiError, UnreachableError } from './errors';
import type { UploadBody } from './transport';

const PART_BYTES = 32 * 1024 * 1024;
const RETRY_DELAYS = [0, 1, 2, 4, 8, 15, 30].map((seconds) => seconds * SECOND);
const POLL_MS = 200;
const TUS = { 'tus-resumable': TUS_VERSION };

/** A browser's `File` is one. */
export interface DumpFile {
  name: string;
  size: number;
  /** With the name and size, it tells the server that this is a file which it has a part of. */
  lastModified: number;
  slice(start: number, end: number): UploadBody;
}

export interface DumpUploadOptions {
  /** Stops sending. What has arrived stays, until the dump is cancelled or the file is sent again. */
  signal?: AbortSignal;
  /** The dump exists from here on. Its progress is above 0 if an earlier upload is being resumed. */
  onStarted?: (dump: MemoryDump) => void;
  /** How many of the file's bytes have been sent, with those of an earlier upload. */
  onSent?: (bytes: number) => void;
  /** The waits before each new try after a lost connection, in milliseconds. */
  retryDelays?: readonly number[];
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const base64Of = (text: string): string =>
  btoa(String.fromCodePoint(...new TextEncoder().encode(text)));

const mayPass = (error: unknown): boolean =>
  error instanceof UnreachableError ||
  (error instanceof ApiError &&
    (error.code === 'wrong_offset' || [502, 503, 504].includes(error.status)));

/** Sends a dump by tus, from where any earlier upload of it stopped. Resolves once all has arrived. */
export async function uploadDump(
  client: ApiClient,
  file: DumpFile,
  { signal, onStarted, onSent, retryDelays = RETRY_DELAYS }: DumpUploadOptions = {},
): Promise<MemoryDump> {
  const metadata = `filename ${base64Of(file.name)},fingerprint ${base64Of(`${file.lastModified}`)}`;
  const started = await client.call(api.memoryUploads.create, {
    headers: { ...TUS, 'upload-length': `${file.size}`, 'upload-metadata': metadata },
    signal,
  });
  onStarted?.(started);
  const path = `${DUMP_UPLOAD_PATH}/${started.id}`;
  const current = (): Promise<MemoryDump> =>
    client.call(api.memoryDumps.get, { params: { id: started.id }, signal });

  async function arrived(): Promise<number> {
    const reply = await client.send('HEAD', path, { headers: TUS, signal });
    if (reply.status < 300) return Number(reply.header('upload-offset'));
    // An answer to HEAD has no body, so it takes another request to hear the cause.
    return sendPart(0, 0);
  }

  async function sendPart(start: number, end: number): Promise<number> {
    const reply = await client.send('PATCH', path, {
      headers: { ...TUS, 'upload-offset': `${start}`, 'content-type': TUS_MEDIA_TYPE },
      body: start < end ? file.slice(start, end) : new Uint8Array(),
      onSent: (bytes) => onSent?.(start + bytes),
      signal,
    });
    if (reply.status >= 300) throw new ApiError(reply);
    const offset = Number(reply.header('upload-offset'));
    if (offset < end) throw new Error(`${file.name} became shorter while it was being sent`);
    return offset;
  }

  for (let failures = 0; ; failures++) {
    try {
      let offset = await arrived();
      for (onSent?.(offset); offset < file.size; onSent?.(offset)) {
        signal?.throwIfAborted();
        offset = await sendPart(offset, Math.min(offset + PART_BYTES, file.size));
        failures = 0;
      }
      return await current();
    } catch (error) {
      const delay = retryDelays[failures];
      if (delay === undefined || !mayPass(error)) throw error;
      await pause(delay);
      signal?.throwIfAborted();
    }
  }
}

/** Follows a dump until its analysis has completed, failed or been cancelled. */
export async function followDump(
  client: ApiClient,
  id: string,
  onProgress?: (dump: MemoryDump) => void,
): Promise<MemoryDump> {
  for (;;) {
    const dump = await client.call(api.memoryDumps.get, { params: { id } });
    if (dumpHasEnded(dump)) return dump;
    onProgress?.(dump);
    await pause(POLL_MS);
  }
}
