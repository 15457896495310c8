import { DETECTION_BYTES } from '@parapet/core';
import { filesUnder, lentBytes, type FoundFile } from '@parapet/engines';
import { createReadStream } from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { CommandError } from '../exit';
import { packRules } from './rule-folder';

const READ_BYTES = 1024 * 1024;

/** Something to import, whose start can be looked at before all of it is sent. */
export interface Source {
  /** As the user would write it. */
  path: string;
  name: string;
  /** Unknown for a pipe. */
  size?: number;
  modifiedAt?: Date;
  /** It was found in a folder, and not asked for by name. */
  isFound?: boolean;
  isPipe?: boolean;
  /** As the server has told it. */
  format?: string;
  head(): Promise<Uint8Array>;
  bytes(): AsyncIterable<Uint8Array>;
  /** The same for less, in chunks that are each good only until the next. */
  lentBytes?(): AsyncIterable<Uint8Array>;
  /** Called once the server has all of it. */
  onImported?(): void;
  /** Lets go of a pipe, whose writer would otherwise keep the process alive. */
  close?(): void;
}

export function fileSource({ path, size, modifiedAt }: FoundFile): Source {
  return {
    path,
    name: basename(path),
    size,
    modifiedAt,
    head: () => buffer(createReadStream(path, { end: DETECTION_BYTES - 1 })),
    bytes: () => createReadStream(path, { highWaterMark: READ_BYTES }),
    lentBytes: () => lentBytes(path, READ_BYTES),
  };
}

/** A pipe can be read only once, so what `head` took is kept and sent first. */
export function pipeSource(
  described: Pick<Source, 'path' | 'name' | 'close'>,
  rest: AsyncIterableIterator<Uint8Array>,
): Source {
  const taken: Uint8Array[] = [];
  return {
    ...described,
    isPipe: true,
    async head() {
      for (let length = 0; length < DETECTION_BYTES;) {
        const next = await rest.next();
        if (next.done) break;
        taken.push(next.value);
        length += next.value.length;
      }
      return Buffer.concat(taken).subarray(0, DETECTION_BYTES);
    },
    async *bytes() {
      yield* taken;
      yield* rest;
    },
  };
}

const streamSource = (path: string, name: string, stream: Readable): Source =>
  pipeSource({ path, name, close: () => stream.destroy() }, stream[Symbol.asyncIterator]());

/** With `warn`, what cannot be opened in a folder is passed over. */
export async function sourcesAt(
  path: string,
  warn?: (sentence: string) => void,
): Promise<Source[]> {
  if (path === '-') {
    if (process.stdin.isTTY) throw new CommandError('Nothing is piped to standard input');
    return [streamSource(path, 'stdin', process.stdin)];
  }
  const entry = await stat(path);
  if (entry.isFile()) return [fileSource({ path, size: entry.size, modifiedAt: entry.mtime })];
  if (!entry.isDirectory()) {
    return [streamSource(path, basename(path), (await open(path)).createReadStream())];
  }
  const unreadable: string[] = [];
  const files = await filesUnder(path, (file, why) => unreadable.push(`${file} ${why}`));
  if (!warn && unreadable.length > 0) throw new CommandError(unreadable);
  for (const problem of unreadable) warn?.(`${problem}, and was passed over`);
  if (files.length === 0) throw new CommandError(`${path}: the folder holds no files`);
  const sources = files.map((file) => ({ ...fileSource(file), isFound: true }));
  return packRules({ path, name: basename(await realpath(path)) }, sources);
}
