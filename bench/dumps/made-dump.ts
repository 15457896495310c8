import { createCipheriv } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';

const BLOCK_BYTES = 1024 * 1024;
const POOL_BYTES = 128 * BLOCK_BYTES;
const LARGEST_FILE = 8 * BLOCK_BYTES;

export interface Planted {
  value: string;
  encoding: 'ascii' | 'utf-16';
}

/** Files of this machine, end to end. */
function poolOf(folder: string, names: RegExp): Buffer {
  const files: Buffer[] = [];
  let size = 0;
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isFile() || !names.test(path) || statSync(path).size > LARGEST_FILE) continue;
    const bytes = readFileSync(path);
    files.push(bytes);
    if ((size += bytes.length) >= POOL_BYTES) break;
  }
  if (size < BLOCK_BYTES) throw new Error(`${folder} holds too little to make a dump of`);
  return Buffer.concat(files);
}

function blocksOf(pool: Buffer): () => Buffer {
  let taken = 0;
  const count = Math.floor(pool.length / BLOCK_BYTES);
  // By a prime stride, so that a small dump also has some of everything.
  return () => pool.subarray(((131 * taken++) % count) * BLOCK_BYTES).subarray(0, BLOCK_BYTES);
}

/** Of every ten blocks: four of programs, two of zeros, two of noise, one of text and one of UTF-16. */
function blockMakers(): (() => Buffer)[] {
  const program = blocksOf(poolOf('/usr/bin', /./));
  const text = blocksOf(poolOf('node_modules', /\.(?:js|json|md)$/));
  const cipher = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
  const zeros = (): Buffer => Buffer.alloc(BLOCK_BYTES);
  const noise = (): Buffer => cipher.update(zeros());
  const wide = (): Buffer => Buffer.from(text().toString('latin1', 0, BLOCK_BYTES / 2), 'utf16le');
  return [program, zeros, program, noise, text, program, zeros, program, noise, wide];
}

/** Plants one of the listed values in each block, every third in UTF-16. */
export async function writeDump(path: string, bytes: number, listed: string[]): Promise<Planted[]> {
  const makers = blockMakers();
  const planted: Planted[] = [];
  const file = await open(path, 'w');
  try {
    for (let index = 0; index * BLOCK_BYTES < bytes; index++) {
      const block = Buffer.from(makers[index % makers.length]?.() ?? []);
      const value = listed[(index * 23) % listed.length] ?? '';
      const isWide = index % 3 === 0;
      const place = (index * 4098) % (BLOCK_BYTES - 4096);
      block.write(`\0\0${value}\0\0`, place, isWide ? 'utf16le' : 'latin1');
      planted.push({ value, encoding: isWide ? 'utf-16' : 'ascii' });
      await file.writeFile(block);
    }
    await file.sync();
  } finally {
    await file.close();
  }
  return planted;
}
