import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { formatBytes } from '@parapet/core';
import { BLOB_NAME } from '../blobs/blob-folder';
import { ENTRIES } from '../config/data-folder';
import { isEventsFile } from '../event-store/duckdb/connection';
import {
  BackupError,
  CHECKSUMS_FILE,
  MANIFEST_FILE,
  NOT_A_BACKUP,
  parseManifest,
  type Manifest,
} from './manifest';
import { tarEntries, type Bytes } from './tar-entries';

const MAX_TEXT_BYTES = 256 * 1024 * 1024;
const TEXTS = [MANIFEST_FILE, CHECKSUMS_FILE];
const { records, key, events, evidence } = ENTRIES;
const FOLDERS = ['', events, evidence];

// Only these names are ever written, so no path can lead out of the folder.
const belongs = (name: string): boolean =>
  [...TEXTS, records, key].includes(name) ||
  (name.startsWith(`${events}/`) && isEventsFile(name.slice(events.length + 1))) ||
  (name.startsWith(`${evidence}/`) && BLOB_NAME.test(name.slice(evidence.length + 1)));

export interface Contents {
  manifest: Manifest;
  /** The SHA-256 of each file, by its name. */
  files: Map<string, string>;
}

function compareChecksums(text: string | undefined, files: Contents['files']): void {
  if (!text) throw new BackupError('The backup is cut short: it ends before its checksums.');
  const listed = new Map(
    text
      .trimEnd()
      .split('\n')
      .map((line) => [line.slice(66), line.slice(0, 64)]),
  );
  for (const name of new Set([...listed.keys(), ...files.keys(), records])) {
    if (!files.has(name)) throw new BackupError(`The backup is damaged: ${name} is missing.`);
    if (files.get(name) !== listed.get(name)) {
      throw new BackupError(`The backup is damaged: ${name} does not match its checksum.`);
    }
  }
}

async function unpack(bytes: Bytes, size: number, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const { bavail, bsize } = await statfs(dirname(path));
  if (size > bavail * bsize) {
    throw new BackupError(`The disk has no room for ${path}, which needs ${formatBytes(size)}.`);
  }
  await pipeline(bytes, createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true }));
}

/** Reads a whole backup and checks its names and checksums. `placeOf` says where to keep a file. */
export async function readArchive(
  source: Bytes,
  placeOf: (name: string) => string | null = () => null,
): Promise<Contents> {
  const files = new Map<string, string>();
  const texts = new Map<string, string>();
  for await (const { name, type, size, bytes } of tarEntries(source)) {
    if (type === 'directory' && FOLDERS.includes(name)) continue;
    const isText = TEXTS.includes(name);
    if (type !== 'file' || !belongs(name) || files.has(name) || (isText && size > MAX_TEXT_BYTES)) {
      const fault = texts.has(MANIFEST_FILE) ? 'The backup is damaged' : NOT_A_BACKUP;
      throw new BackupError(`${fault}: it holds an unexpected ${type}, "${name}".`);
    }
    const hash = createHash('sha256');
    const hashed = (async function* () {
      for await (const chunk of bytes) {
        hash.update(chunk);
        yield chunk;
      }
    })();
    const path = isText ? null : placeOf(name);
    const kept: Uint8Array[] = [];
    if (path) await unpack(hashed, size, path);
    else for await (const chunk of hashed) if (isText) kept.push(chunk);
    files.set(name, hash.digest('hex'));
    if (isText) texts.set(name, Buffer.concat(kept).toString());
    // Before any file whose name only a newer version knows.
    if (name === MANIFEST_FILE) parseManifest(texts.get(name));
  }
  const manifest = parseManifest(texts.get(MANIFEST_FILE));
  files.delete(CHECKSUMS_FILE);
  compareChecksums(texts.get(CHECKSUMS_FILE), files);
  return { manifest, files };
}
