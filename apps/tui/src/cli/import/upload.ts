import { ApiError, followImport, type ApiClient } from '@parapet/api-client';
import { api, formatBytes, type Import, type UploadOptions } from '@parapet/core';
import { freeingSpentChunks } from '@parapet/engines';
import type { Output } from '../output';
import type { Source } from './sources';

export type ReadingOptions = Omit<UploadOptions, 'name' | 'modified'>;

/** What an import needs of the command, or of the console, that runs it. */
export interface ImportContext {
  client: ApiClient;
  output: Pick<Output, 'note' | 'progress' | 'warn'>;
}

export const percent = (share: number): string => `${Math.floor(share * 100)}%`;

async function send(
  { client, output }: ImportContext,
  source: Source,
  options: ReadingOptions,
  interrupt: AbortSignal,
): Promise<Import> {
  // Once every byte has left, the server may have started: only its answer says what to cancel.
  const upload = new AbortController();
  const abort = (): void => upload.abort();
  async function* file(): AsyncIterable<Uint8Array> {
    yield* source.lentBytes?.() ?? freeingSpentChunks(source.bytes());
    interrupt.removeEventListener('abort', abort);
  }
  interrupt.addEventListener('abort', abort);
  return client.call(api.imports.create, {
    query: { ...options, name: source.name, modified: source.modifiedAt?.toISOString() },
    file: file(),
    signal: upload.signal,
    onSent(sent) {
      const amount = source.size ? percent(sent / source.size) : formatBytes(sent);
      output.progress(`Sending ${source.name}: ${amount}`);
    },
  });
}

/** Follows the server's work on a file, and cancels it at `interrupt`. */
export function untilEnded<Ended>(
  { output }: ImportContext,
  { path }: Source,
  interrupt: AbortSignal,
  work: { follow(): Promise<Ended>; cancel(): Promise<unknown> },
): Promise<Ended> {
  const cancel = (): void => {
    work.cancel().catch((error: unknown) => {
      const hadEnded = error instanceof ApiError && error.status === 409;
      if (!hadEnded) output.warn(`${path} could not be cancelled`);
    });
  };
  if (interrupt.aborted) cancel();
  interrupt.addEventListener('abort', cancel);
  return work.follow().finally(() => interrupt.removeEventListener('abort', cancel));
}

/** Sends one file and waits until detection has run on it, or `interrupt` has cancelled it. */
export async function importSource(
  context: ImportContext,
  source: Source,
  options: ReadingOptions,
  interrupt: AbortSignal,
): Promise<Import> {
  const { client, output } = context;
  const started = await send(context, source, options, interrupt);
  const ended = await untilEnded(context, source, interrupt, {
    cancel: () => client.call(api.imports.cancel, { params: { id: started.id } }),
    follow: () =>
      followImport(client, started, ({ progress }) =>
        output.progress(`Reading ${source.name}: ${percent(progress)}`),
      ),
  });
  return { ...ended, file: source.path };
}
