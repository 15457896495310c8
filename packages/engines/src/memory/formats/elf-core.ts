import { DamagedFile } from '../../text/read-report';
import type { DumpFile } from '../dump-file';
import { baseName } from '../tables';
import { elfArchitecture } from './architectures';
import { ELF_HEADER_BYTES, ElfFields } from './elf-fields';
import { unknownProcess, type Layout, type Module } from './layout';

const SEGMENT = { load: 1, note: 4 };
const NOTE = { processInfo: 3, auxiliary: 6, files: 0x46494c45 };
const ENTRY_POINT = 9n;
const COUNT_IS_ELSEWHERE = 0xffff;
const MAX_NOTE_SEGMENTS = 1024;
const [NAME_BYTES, ARGUMENTS_BYTES] = [16, 80];

interface Note {
  owner: string;
  type: number;
  data: Buffer;
}

const padded = (length: number): number => Math.ceil(length / 4) * 4;
const textOf = (bytes: Buffer): string => bytes.toString().replace(/\0.*/s, '');

function* notesIn(elf: ElfFields, bytes: Buffer): Generator<Note> {
  for (let at = 0; at + 12 <= bytes.length;) {
    const [ownerBytes, dataBytes] = [elf.int(bytes, at), elf.int(bytes, at + 4)];
    if (ownerBytes === 0 && dataBytes === 0) return;
    const start = at + 12 + padded(ownerBytes);
    if (start + dataBytes > bytes.length) throw new DamagedFile('A note of the core is damaged');
    const owner = textOf(bytes.subarray(at + 12, start));
    yield { owner, type: elf.int(bytes, at + 8), data: bytes.subarray(start, start + dataBytes) };
    at = start + padded(dataBytes);
  }
}

/** The note lists each mapping; a file's adjoining ones are one module. */
function modulesIn(elf: ElfFields, note: Buffer): Module[] {
  const word = (index: number): bigint => elf.word(note, index * elf.wordBytes);
  const count = Number(word(0));
  const paths = note.toString('utf8', Math.min(note.length, (2 + 3 * count) * elf.wordBytes));
  if (count > 0 && paths === '') throw new DamagedFile("The core's list of files is damaged");
  const modules: Module[] = [];
  for (const [index, path] of paths.split('\0', count).entries()) {
    const [start, end] = [word(2 + 3 * index), word(3 + 3 * index)];
    const last = modules.at(-1);
    if (last?.path === path && last.start + last.size === start) last.size = end - last.start;
    else modules.push({ start, size: end - start, path, version: null });
  }
  return modules;
}

function entryPointIn(elf: ElfFields, vector: Buffer): bigint | undefined {
  for (let at = 0; at + 2 * elf.wordBytes <= vector.length; at += 2 * elf.wordBytes)
    if (elf.word(vector, at) === ENTRY_POINT) return elf.word(vector, at + elf.wordBytes);
  return undefined;
}

function readProcess(elf: ElfFields, notes: Note[], layout: Layout): void {
  const find = (type: number): Buffer | undefined =>
    notes.find((note) => note.owner === 'CORE' && note.type === type)?.data;
  const [info, files, vector] = [NOTE.processInfo, NOTE.files, NOTE.auxiliary].map(find);
  if (!info && !files) return;
  const process = (layout.process = unknownProcess());
  layout.operatingSystem = 'Linux';
  if (info) {
    // The fields before these differ in size between processors.
    const name = info.length - NAME_BYTES - ARGUMENTS_BYTES;
    process.pid = elf.int(info, name - 16);
    process.parentPid = elf.int(info, name - 12);
    process.name = textOf(info.subarray(name, name + NAME_BYTES)) || null;
    process.commandLine = textOf(info.subarray(name + NAME_BYTES)).trim() || null;
  }
  if (files) layout.modules = modulesIn(elf, files);
  const entry = (vector && entryPointIn(elf, vector)) ?? -1n;
  process.path =
    layout.modules.find(({ start, size }) => entry >= start && entry < start + size)?.path ?? null;
  process.name ??= process.path && baseName(process.path);
}

async function segmentCount(elf: ElfFields, file: DumpFile): Promise<number> {
  if (elf.segments.count !== COUNT_IS_ELSEWHERE) return elf.segments.count;
  const countAt = elf.sections.offset + 12 + 4 * elf.wordBytes;
  return elf.int(await file.exactly('The count of segments', countAt, 4), 0);
}

/** A process's core, or a whole machine as kdump, QEMU and VirtualBox save it. */
export async function readElfCore(file: DumpFile, layout: Layout): Promise<void> {
  const elf = ElfFields.of(await file.upTo(0, ELF_HEADER_BYTES));
  if (!elf || elf.segments.entryBytes !== elf.segmentBytes)
    throw new DamagedFile('The header of the core is damaged');
  layout.architecture = elfArchitecture(elf.machine);
  const tableBytes = (await segmentCount(elf, file)) * elf.segmentBytes;
  const table = await file.exactly('The table of segments', elf.segments.offset, tableBytes);
  const noteSegments: [offset: number, length: number][] = [];
  for (let at = 0; at < table.length; at += elf.segmentBytes) {
    const word = (index: number): bigint => elf.word(table, at + index * elf.wordBytes);
    const [type, offset, saved] = [elf.int(table, at), Number(word(1)), Number(word(4))];
    if (saved > 0) layout.expectedBytes = Math.max(layout.expectedBytes, offset + saved);
    if (type === SEGMENT.note) noteSegments.push([offset, saved]);
    if (type !== SEGMENT.load) continue;
    const flags = elf.int(table, at + (elf.wordBytes === 8 ? 4 : 24));
    layout.regions.push({
      start: word(2) || word(3),
      size: word(5),
      access: { read: (flags & 4) > 0, write: (flags & 2) > 0, execute: (flags & 1) > 0 },
      offset: saved > 0 ? offset : null,
    });
  }
  const noteBytes = noteSegments.reduce((sum, [, length]) => sum + length, 0);
  if (noteSegments.length > MAX_NOTE_SEGMENTS || (noteSegments.length > 1 && noteBytes > 2 ** 26))
    throw new DamagedFile('The core has more notes than any real one');
  const notes: Note[] = [];
  for (const [offset, length] of noteSegments) {
    for (const note of notesIn(elf, await file.exactly('The list of notes', offset, length)))
      notes.push(note);
  }
  const kernel = notes.find(({ owner }) => owner === 'VMCOREINFO');
  if (!kernel) return readProcess(elf, notes, layout);
  layout.operatingSystem = 'Linux';
  layout.profile = /^OSRELEASE=([!-~]{1,100})/m.exec(kernel.data.toString())?.[1] ?? null;
}
