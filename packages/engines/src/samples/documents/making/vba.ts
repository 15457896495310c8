import { compoundFile } from '../office/write-compound-file';
import { bytesOf, u16, u32, wide } from './fields';

// With a flag for each eight bytes, this many still fit a chunk.
const LITERALS_PER_CHUNK = 3640;

/** Valid but never smaller: every byte is a literal. */
function packed(bytes: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += LITERALS_PER_CHUNK) {
    const body = [...bytes.subarray(at, at + LITERALS_PER_CHUNK)].flatMap((byte, index) =>
      index % 8 === 0 ? [0, byte] : [byte],
    );
    chunks.push(bytesOf(u16(0xb000 | (body.length - 1)), body));
  }
  return bytesOf([1], ...chunks);
}

const record = (id: number, body: Buffer | string | number[] = []): Buffer =>
  bytesOf(u16(id), u32(body.length), body);

/** The source of each module, by its name. */
export type Macros = Record<string, string>;

export function vbaStreams(macros: Macros, folder = ''): Record<string, Buffer> {
  const modules = Object.entries(macros);
  const directory = bytesOf(
    record(1, u32(1)),
    record(2, u32(0x409)),
    record(0x14, u32(0x409)),
    record(3, u16(1252)),
    record(4, 'Project'),
    record(5),
    record(0x40),
    record(6),
    record(0x3d),
    record(7, u32(0)),
    record(8, u32(0)),
    record(9, u32(1)),
    u16(0),
    record(0xc),
    record(0x3c),
    record(0xf, u16(modules.length)),
    record(0x13, u16(0xffff)),
    ...modules.flatMap(([name]) => [
      record(0x19, name),
      record(0x47, wide(name)),
      record(0x1a, name),
      record(0x32, wide(name)),
      record(0x1c),
      record(0x48),
      record(0x31, u32(0)),
      record(0x1e, u32(0)),
      record(0x2c, u16(0xffff)),
      record(0x21),
      record(0x2b),
    ]),
    record(0x10),
  );
  return {
    [`${folder}PROJECT`]: bytesOf(...modules.map(([name]) => `Module=${name}\r\n`)),
    [`${folder}VBA/_VBA_PROJECT`]: bytesOf(u16(0x61cc), u16(0xffff), [0, 0, 0]),
    [`${folder}VBA/dir`]: packed(directory),
    ...Object.fromEntries(
      modules.map(([name, source]) => [
        `${folder}VBA/${name}`,
        packed(bytesOf(`Attribute VB_Name = "${name}"\n${source}\n`.replace(/\r?\n/g, '\r\n'))),
      ]),
    ),
  };
}

export const vbaProject = (macros: Macros): Buffer => compoundFile(vbaStreams(macros));
