import { formatCount, type AnalysisStep, type EmbeddedFile } from '@parapet/core';
import { elfArchitecture, peArchitecture } from '../formats/architectures';
import { ELF_HEADER_BYTES, ELF_MAGIC, ElfFields } from '../formats/elf-fields';
import { placesOf, type DumpWindow } from '../windows';
import type { Search } from './search';

const MAX_LISTED = 2000;
const PE_MAGIC = Buffer.from('MZ');
const PE_SIGNATURE = 0x4550;
const PE_HEADERS_BYTES = 96;
const FARTHEST_PE_HEADER = 4096 - PE_HEADERS_BYTES;
const PE_KINDS = new Map([
  [0x10b, 'PE32'],
  [0x20b, 'PE32+'],
]);
const IS_LIBRARY = 0x2000;
const NATIVE_SUBSYSTEM = 1;
const ELF_KINDS = new Map([
  [1, 'object or kernel module'],
  [2, 'program'],
  [3, 'program or library'],
]);

type Executable = Omit<EmbeddedFile, 'offset'>;

const described = (what: string, architecture: string | null): string =>
  architecture ? `${what} for ${architecture}` : what;

function peAt(bytes: Buffer, at: number): Executable | undefined {
  if (at + 64 > bytes.length) return undefined;
  const distance = bytes.readUInt32LE(at + 0x3c);
  const header = at + distance;
  if (distance > FARTHEST_PE_HEADER || header + PE_HEADERS_BYTES > bytes.length) return undefined;
  const kind = PE_KINDS.get(bytes.readUInt16LE(header + 24));
  if (bytes.readUInt32LE(header) !== PE_SIGNATURE || !kind) return undefined;
  const isDriver = bytes.readUInt16LE(header + 92) === NATIVE_SUBSYSTEM;
  const isLibrary = (bytes.readUInt16LE(header + 22) & IS_LIBRARY) !== 0;
  const role = isDriver ? 'driver or native program' : isLibrary ? 'library' : 'program';
  return {
    type: 'pe',
    description: described(`${kind} ${role}`, peArchitecture(bytes.readUInt16LE(header + 4))),
    size: bytes.readUInt32LE(header + 80) || null,
  };
}

function elfAt(bytes: Buffer, at: number): Executable | undefined {
  const elf = ElfFields.of(bytes.subarray(at, at + ELF_HEADER_BYTES));
  const role = elf && ELF_KINDS.get(elf.type);
  if (!elf || !role || elf.int(elf.header, 20) !== 1) return undefined;
  // Linkers put the table of sections last.
  const { offset, entryBytes, count } = elf.sections;
  const size = offset + entryBytes * count;
  return {
    type: 'elf',
    description: described(`ELF${elf.wordBytes * 8} ${role}`, elfArchitecture(elf.machine)),
    size: count > 0 && Number.isSafeInteger(size) ? size : null,
  };
}

/** What begins at this place, if it has the headers of an executable and not only its first letters. */
export function executableAt(bytes: Buffer, at: number): Executable | undefined {
  return bytes[at] === PE_MAGIC[0] && bytes[at + 1] === PE_MAGIC[1]
    ? peAt(bytes, at)
    : elfAt(bytes, at);
}

export class ExecutableSearch implements Search<{ files: EmbeddedFile[]; step: AnalysisStep }> {
  private readonly files: EmbeddedFile[] = [];
  private count = 0;

  see(window: DumpWindow): void {
    const found: EmbeddedFile[] = [];
    for (const magic of [PE_MAGIC, ELF_MAGIC]) {
      for (const at of placesOf(magic, window)) {
        const executable = executableAt(window.bytes, at);
        if (executable) found.push({ offset: window.offset + at, ...executable });
      }
    }
    this.count += found.length;
    found.sort((a, b) => a.offset - b.offset);
    this.files.push(...found.slice(0, MAX_LISTED - this.files.length));
  }

  finish(): { files: EmbeddedFile[]; step: AnalysisStep } {
    // Any machine holds thousands, and the list decides no verdict: cutting it leaves the step whole.
    const detail =
      this.count > MAX_LISTED
        ? `Lists the first ${formatCount(MAX_LISTED)} of ${formatCount(this.count)}`
        : null;
    return {
      files: this.files,
      step: { name: 'Embedded executables', outcome: 'finished', detail },
    };
  }
}
