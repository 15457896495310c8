import { DamagedFile } from '../../../text/read-report';
import type { Notes } from '../../analyser';
import { Cursor, inCodePage, readPart, type Allowance } from '../reading';
import { quoted } from '../showing';
import { storagesIn, streamOf, type Storage } from './compound-file';

const CHUNK_BYTES = 4096;
const RECORDS = { codePage: 3, version: 9, name: 0x1a, wideName: 0x32, offset: 0x31, end: 0x2b };

export interface VbaModule {
  name: string;
  source: string;
}

function unpackChunk(packed: Buffer): Buffer {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const cursor = new Cursor(packed, 'macro');
  let size = 0;
  while (cursor.left > 0) {
    const flags = cursor.u8();
    for (let bit = 0; bit < 8 && cursor.left > 0; bit++) {
      if (!(flags & (1 << bit))) {
        chunk[size++] = cursor.u8();
        continue;
      }
      // The more there is to point back at, the more of a token's bits are its distance.
      const lengthBits = 16 - Math.max(4, 32 - Math.clz32(size - 1));
      const token = cursor.u16();
      const from = size - (token >> lengthBits) - 1;
      const length = (token & ((1 << lengthBits) - 1)) + 3;
      if (from < 0 || size + length > CHUNK_BYTES) throw new DamagedFile('The macro is damaged.');
      for (let index = 0; index < length; index++) chunk[size++] = chunk[from + index] ?? 0;
    }
  }
  return chunk.subarray(0, size);
}

/** The compression of [MS-OVBA] 2.4.1. */
export function unpackVba(packed: Buffer, allowance: Allowance): Buffer {
  const cursor = new Cursor(packed, 'macro');
  if (cursor.u8() !== 1) throw new DamagedFile('The source of the macro is missing.');
  const chunks: Buffer[] = [];
  while (cursor.left > 2) {
    allowance.take(CHUNK_BYTES);
    const header = cursor.u16();
    const body = cursor.bytes(Math.min((header & 0xfff) + 1, cursor.left));
    chunks.push(header & 0x8000 ? unpackChunk(body) : body);
  }
  return Buffer.concat(chunks);
}

function modulesOf(project: Storage, allowance: Allowance, notes: Notes): VbaModule[] {
  const unpacked = (stream: string, offset: number): Buffer =>
    unpackVba((streamOf(project, stream) ?? Buffer.alloc(0)).subarray(offset), allowance);
  const cursor = new Cursor(unpacked('dir', 0), 'list of macros');
  const modules: VbaModule[] = [];
  let [codePage, name, offset] = [1252, '', 0];
  while (cursor.left >= 6) {
    const [id, size] = [cursor.u16(), cursor.u32()];
    // The version record alone is longer than it says.
    const body = cursor.bytes(id === RECORDS.version ? 6 : size);
    if (id === RECORDS.codePage) codePage = new Cursor(body, 'code page').u16();
    if (id === RECORDS.name) name = inCodePage(body, codePage);
    if (id === RECORDS.wideName) name = body.toString('utf16le') || name;
    if (id === RECORDS.offset) offset = new Cursor(body, "macro's offset").u32();
    if (id !== RECORDS.end) continue;
    const source = readPart(notes, `Module ${quoted(name)}`, () => unpacked(name, offset));
    if (source) modules.push({ name, source: inCodePage(source, codePage) });
  }
  return modules;
}

export const vbaProjectsIn = (root: Storage): Storage[] =>
  storagesIn(root).filter(
    ({ name, streams }) =>
      streams.has('_vba_project') || (/^vba$/i.test(name) && streams.has('dir')),
  );

export function vbaModulesIn(root: Storage, allowance: Allowance, notes: Notes): VbaModule[] {
  return vbaProjectsIn(root).flatMap(
    (project) => readPart(notes, 'Macros', () => modulesOf(project, allowance, notes)) ?? [],
  );
}
