import { formatBytes } from '@parapet/core';
import type { Analyser, Notes } from '../analyser';
import { detectType } from '../file-type';
import { Fields, hex } from './fields';
import { PeFile, type PeImport } from './pe-file';
import { entropyMeter, PACKED_ENTROPY } from './section-entropy';

const MACHINES: Record<number, string> = {
  0x14c: 'x86',
  0x1c4: 'ARM',
  0x8664: 'x86-64',
  0xaa64: 'ARM64',
};
const SUBSYSTEMS: Record<number, string> = { 1: 'Native', 2: 'Windows', 3: 'Console', 10: 'EFI' };
const PACKER_SECTION = /^(?:UPX\d|\.aspack|\.MPRESS\d|\.themida|\.vmp\d|\.petite|\.enigma\d)$/i;
const PACKING = { category: 'packed', techniques: ['T1027.002'] };

/** What a program can do if it imports one of each. Debuggers and hot-key tools do too. */
const ABILITIES = [
  {
    id: 'pe.injection',
    does: 'start code inside another process',
    needs: [/^VirtualAllocEx/, /^WriteProcessMemory$/, /^CreateRemoteThread|^QueueUserAPC$/],
    techniques: ['T1055'],
  },
  {
    id: 'pe.hollowing',
    does: "replace another process's code",
    needs: [/^(?:Nt|Zw)UnmapViewOfSection$/, /^WriteProcessMemory$/, /SetThreadContext$/],
    techniques: ['T1055.012'],
  },
  {
    id: 'pe.download',
    does: 'download a file and run it',
    needs: [/^URLDownloadToFile/, /^(?:ShellExecute|WinExec|CreateProcess)/],
    techniques: ['T1105'],
  },
];

function noteHeader(pe: PeFile, notes: Notes): void {
  const facts = {
    Kind: pe.isLibrary ? 'Library' : 'Program',
    Architecture: MACHINES[pe.machine] ?? hex(pe.machine),
    Bits: pe.bits,
    Subsystem: SUBSYSTEMS[pe.subsystem] ?? String(pe.subsystem),
    'Linked, by its own word': pe.linkedAt ? new Date(pe.linkedAt * 1000).toISOString() : null,
    'Entry point': hex(pe.entryPoint),
    '.NET': pe.directory('dotnet') !== undefined,
    Signature: pe.directory('signature') ? 'Present, not verified' : 'None',
  };
  notes.detail({
    id: 'pe.header',
    title: 'PE header',
    facts: Object.entries(facts).map(([name, value]) => ({ name, value })),
  });
}

function noteSections(pe: PeFile, bytes: Buffer, notes: Notes): void {
  const measure = entropyMeter(bytes);
  const rows = pe.sections.map(({ name, address, offset, size, permissions }) => {
    const entropy = measure(offset, size);
    const isPacked = permissions.endsWith('x') && (entropy ?? 0) > PACKED_ENTROPY;
    const isWritable = permissions.endsWith('wx');
    if (isPacked || PACKER_SECTION.test(name)) {
      const message = `The code is packed or encrypted (section ${name}), which hides what it does`;
      notes.reason({ ...PACKING, id: 'pe.packed', severity: 'medium', message });
    } else if (isWritable) {
      const message = `The section ${name} is both writable and executable`;
      notes.reason({ id: 'pe.writable-code', severity: 'low', message });
    }
    return [name, hex(address), offset, size, permissions, entropy];
  });
  const columns = ['Name', 'Address', 'Offset', 'Size', 'Permissions', 'Entropy'];
  notes.detail({ id: 'pe.sections', title: 'Sections', table: { columns, rows } });
}

/** Installers and self-extracting archives keep their files after the last section. */
function noteOverlay(pe: PeFile, bytes: Buffer, notes: Notes): void {
  const filled = pe.sections.filter(({ size }) => size > 0);
  if (filled.length === 0) return;
  const start = Math.max(...filled.map(({ offset, size }) => offset + size));
  new Fields(bytes).check(start, 0);
  const signature = pe.directory('signature');
  const isSignedLast = signature && signature.address + signature.size >= bytes.length;
  const overlay = {
    name: 'overlay',
    bytes: bytes.subarray(start, isSignedLast ? signature.address : undefined),
  };
  if (overlay.bytes.length === 0) return;
  const { type, typeName } = detectType(overlay);
  const facts = [
    { name: 'Offset', value: start },
    { name: 'Size', value: formatBytes(overlay.bytes.length) },
    { name: 'Type', value: typeName },
  ];
  notes.detail({ id: 'pe.overlay', title: 'After the last section', facts });
  if (type !== 'data' && type !== 'text') notes.child(overlay);
}

function noteImports(id: string, title: string, imports: PeImport[], notes: Notes): void {
  if (imports.length === 0) return;
  const rows = imports.map(({ library, symbol }) => [
    library,
    typeof symbol === 'number' ? `#${symbol}` : symbol,
  ]);
  notes.detail({ id, title, table: { columns: ['Library', 'Function'], rows } });
}

function noteAbilities(imports: PeImport[], notes: Notes): void {
  const names = imports.map(({ symbol }) => String(symbol));
  for (const { id, does, needs, techniques } of ABILITIES) {
    const found = needs.map((need) => names.find((name) => need.test(name)));
    if (found.includes(undefined)) continue;
    const message = `It imports what is needed to ${does}: ${found.join(', ')}`;
    notes.reason({ id, severity: 'medium', message, techniques });
  }
}

export const peAnalyser: Analyser = {
  step: 'PE structure',
  types: ['pe'],
  analyse({ bytes }, notes) {
    const pe = new PeFile(bytes);
    noteHeader(pe, notes);
    noteSections(pe, bytes, notes);
    noteOverlay(pe, bytes, notes);
    const imports = pe.imports();
    noteImports('pe.imports', 'Imports', imports, notes);
    const delayed = pe.delayedImports();
    noteImports('pe.delayed-imports', 'Imports loaded on first use', delayed, notes);
    noteAbilities([...imports, ...delayed], notes);
    const rows = pe.exports().map((name) => [name]);
    if (rows.length > 0)
      notes.detail({ id: 'pe.exports', title: 'Exports', table: { columns: ['Function'], rows } });
  },
};
