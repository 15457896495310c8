import type { DumpFormat } from '@parapet/core';
import { ELF_CORE, ElfFields } from './elf-fields';
import { LIME_MAGIC } from './lime';

const MINIDUMP_VERSION = 0xa793;

/** Containers that hide memory from a search of their bytes, by how they begin. */
const PACKINGS: [RegExp, string][] = [
  [/^1f8b08/, 'compressed with gzip'],
  [/^504b0304/, 'a zip or AFF4 archive'],
  [/^377abcaf271c/, 'a 7z archive'],
  [/^526172211a07/, 'a RAR archive'],
  [/^fd377a585a00/, 'compressed with xz'],
  [/^28b52ffd/, 'compressed with zstd'],
  [/^04224d18/, 'compressed with LZ4'],
  [/^425a683.314159/, 'compressed with bzip2'],
  [/^78(?:01|5e|9c|da)/, 'compressed with zlib'],
  [/^41564d4c02/, 'compressed by AVML'],
  [/^4b44554d50202020|^6d616b6564756d7066696c65/, 'packed by makedumpfile'],
  [/^(?:68696272|48494252|77616b65|57414b45)/, 'a hibernation file, which is compressed'],
  [/^455646090d0aff00/, 'an EWF image'],
];

/** By the first 64 bytes. A raw dump has no mark, so it is known only by its name. */
export function dumpFormatOf(head: Buffer): Exclude<DumpFormat, 'raw'> | undefined {
  const start = head.toString('latin1', 0, 8);
  if (start === 'PAGEDUMP' || start === 'PAGEDU64') return 'crash-dump';
  if (start.startsWith('MDMP') && head.length >= 8 && head.readUInt16LE(4) === MINIDUMP_VERSION)
    return 'minidump';
  if (head.subarray(0, LIME_MAGIC.length).equals(LIME_MAGIC)) return 'lime';
  return ElfFields.of(head)?.type === ELF_CORE ? 'elf-core' : undefined;
}

export const isNamedAsDump = (name: string): boolean => /\.(?:v?mem|raw|lime|dmp)$/i.test(name);

/** Completes "The file is ...". */
export function packingOf(head: Buffer): string | undefined {
  const start = head.toString('hex', 0, 16);
  return PACKINGS.find(([pattern]) => pattern.test(start))?.[1];
}
