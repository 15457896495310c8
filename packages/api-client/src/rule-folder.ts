import {
  formatBytes,
  isPaperwork,
  isRuleFileName,
  isYaraFileName,
  looksLikeSigma,
} from '@parapet/core';

const MAX_BYTES = 100_000_000;
const MAX_SAMPLED = 50;
const BLOCK = 512;
const MAX_SHORT_NAME = 100;

type Bytes = Uint8Array<ArrayBuffer>;

export interface FolderFile<Item> {
  item: Item;
  /** Within the folder, with forward slashes. */
  path: string;
  size: number;
  read(): Promise<Bytes> | Bytes;
}

const encode = (text: string): Bytes => new TextEncoder().encode(text);

// The library that reads tar files needs Node, and this runs in browsers too.
function tarEntry(name: Bytes, content: Bytes, type = '0'): Bytes[] {
  const header = new Uint8Array(BLOCK);
  header.set(name.subarray(0, MAX_SHORT_NAME));
  header.set(encode(content.length.toString(8).padStart(11, '0')), 124);
  header.set(encode(`        ${type}`), 148);
  header.set(encode('ustar  '), 257);
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  header.set(encode(`${checksum.toString(8).padStart(6, '0')}\0`), 148);
  const longName = name.length > MAX_SHORT_NAME ? tarEntry(encode('name'), name, 'L') : [];
  return [...longName, header, content, new Uint8Array(-content.length & (BLOCK - 1))];
}

async function holdsRules(files: readonly FolderFile<unknown>[]): Promise<boolean> {
  for (const file of files.slice(0, MAX_SAMPLED)) {
    // Without its zeros, UTF-16 reads well enough for this.
    const text = new TextDecoder().decode(await file.read()).replaceAll('\0', '');
    if (looksLikeSigma(file.path, text.split('\n'))) return true;
  }
  return false;
}

/** A folder's rules as the parts of one tar file, since an import for each would take an hour. */
export async function packRuleFolder<Item>(
  files: readonly FolderFile<Item>[],
): Promise<{ tar: Bytes[] | null; others: Item[] }> {
  const yaml = files.filter(({ path, size }) => isRuleFileName(path) && size <= MAX_BYTES);
  const paperwork = files.filter(({ path }) => isPaperwork(path));
  const yara = files.filter(({ path }) => isYaraFileName(path));
  const rules = (await holdsRules(yaml)) ? [...yaml, ...yara] : yara;
  const packed = new Set(rules.length > 0 ? [...rules, ...paperwork] : []);
  if ([...packed].reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
    throw new Error(`A folder's rules may take at most ${formatBytes(MAX_BYTES)}`);
  const parts: Bytes[] = [];
  for (const file of packed) parts.push(...tarEntry(encode(file.path), await file.read()));
  return {
    tar: packed.size > 0 ? [...parts, new Uint8Array(2 * BLOCK)] : null,
    others: files.filter((file) => !packed.has(file)).map(({ item }) => item),
  };
}
