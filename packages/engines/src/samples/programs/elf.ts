import type { Analyser, Notes } from '../analyser';
import { ElfFile, SEGMENT, type ElfPart } from './elf-file';
import { Fields, hex } from './fields';
import { entropyMeter, PACKED_ENTROPY } from './section-entropy';

const KINDS: Record<number, string> = { 1: 'Object file', 2: 'Program', 3: 'Library', 4: 'Core' };
const MACHINES: Record<number, string> = {
  2: 'SPARC',
  3: 'x86',
  4: 'Motorola 68000',
  8: 'MIPS',
  20: 'PowerPC',
  21: 'PowerPC 64',
  22: 'IBM Z',
  40: 'ARM',
  42: 'SuperH',
  62: 'x86-64',
  183: 'ARM64',
  243: 'RISC-V',
  247: 'BPF',
};
const MODULE_SIGNATURE = '~Module signature appended~\n';
const PLACE_COLUMNS = ['Address', 'Offset', 'Size', 'Permissions', 'Entropy'];

function noteHeader(elf: ElfFile, segments: ElfPart[], bytes: Buffer, notes: Notes): void {
  const interpreter = elf.interpreter(segments);
  const isSigned = bytes.subarray(-MODULE_SIGNATURE.length).toString('latin1') === MODULE_SIGNATURE;
  const facts = {
    // A program that can be loaded anywhere calls itself a library.
    Kind: interpreter ? 'Program' : (KINDS[elf.kind] ?? hex(elf.kind)),
    Architecture: MACHINES[elf.machine] ?? hex(elf.machine),
    Bits: elf.bits,
    'Byte order': elf.bigEndian ? 'Big-endian' : 'Little-endian',
    'Entry point': hex(elf.entryPoint),
    Interpreter: interpreter ?? 'None',
    Signature: isSigned ? 'Present, not verified' : 'None',
  };
  notes.detail({
    id: 'elf.header',
    title: 'ELF header',
    facts: Object.entries(facts).map(([name, value]) => ({ name, value })),
  });
}

function noteSegments(loaded: ElfPart[], bytes: Buffer, notes: Notes): void {
  const measure = entropyMeter(bytes);
  const rows = loaded.map(({ address, offset, size, permissions }) => {
    const entropy = measure(offset, size);
    if (permissions.endsWith('x') && (entropy ?? 0) > PACKED_ENTROPY) {
      notes.reason({
        id: 'elf.packed',
        severity: 'medium',
        message: `The code at ${hex(address)} is packed or encrypted, which hides what it does`,
        category: 'packed',
        techniques: ['T1027.002'],
      });
    } else if (permissions.endsWith('wx')) {
      const message = `The segment at ${hex(address)} is both writable and executable`;
      notes.reason({ id: 'elf.writable-code', severity: 'low', message });
    }
    return [hex(address), offset, size, permissions, entropy];
  });
  if (rows.length === 0) return;
  notes.detail({ id: 'elf.segments', title: 'Segments', table: { columns: PLACE_COLUMNS, rows } });
}

function noteList(id: string, title: string, names: string[], notes: Notes): void {
  if (names.length > 0)
    notes.detail({ id, title, table: { columns: ['Name'], rows: names.map((name) => [name]) } });
}

export const elfAnalyser: Analyser = {
  step: 'ELF structure',
  types: ['elf'],
  analyse({ bytes }, notes) {
    const elf = new ElfFile(bytes);
    const segments = elf.segments();
    const loaded = segments.filter(({ type }) => type === SEGMENT.load);
    noteHeader(elf, segments, bytes, notes);
    noteSegments(loaded, bytes, notes);
    const { libraries, searchPaths } = elf.linking(segments);
    noteList('elf.libraries', 'Libraries', libraries, notes);
    noteList('elf.search-paths', 'Where it looks for libraries', searchPaths, notes);

    const sections = elf.sections();
    const measure = entropyMeter(bytes);
    const rows = sections.slice(1).map(({ name, address, offset, size, permissions }) => {
      return [name, hex(address), offset, size, permissions, measure(offset, size)];
    });
    const table = { columns: ['Name', ...PLACE_COLUMNS], rows };
    if (rows.length > 0) notes.detail({ id: 'elf.sections', title: 'Sections', table });
    else notes.reason({ id: 'elf.no-sections', severity: 'low', message: 'It lists no sections' });
    noteList('elf.imports', 'Imports', elf.imports(sections), notes);
    for (const { offset, size } of loaded) if (size > 0) new Fields(bytes).check(offset, size);
  },
};
