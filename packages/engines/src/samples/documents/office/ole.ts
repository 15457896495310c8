import type { Notes, SampleFile } from '../../analyser';
import { Allowance, Cursor, inCodePage, readPart } from '../reading';
import { showFacts } from '../showing';
import { readCompoundFile, storagesIn, streamOf, type Storage } from './compound-file';
import { noteObjects } from './embedded';
import { noteMacroSheets, noteVba, type MacroSheets } from './macros';
import { fieldReferences, noteReferences, type Reference } from './outside';
import { vbaModulesIn } from './vba-project';

const WORD = { encrypted: 0x100, secondTable: 0x200, associationsAt: 0x19a, version97: 0xc1 };
const EXCEL = { name: 0x18, password: 0x2f, sheet: 0x85, otherBook: 0x1ae };
const POWERPOINT = { object: 0x1011, encrypted: 'dfc4d1f3' };
const SUMMARY = { codePage: 1, text: 30 };
const PROPERTIES: Record<number, string> = {
  2: 'Title',
  4: 'Author',
  8: 'Saved by',
  18: 'Program',
};

function noteEncryption(notes: Notes): void {
  notes.stoppedShort('blocked', 'The document is encrypted.');
}

function templateOf(main: Buffer, table: Buffer): Reference[] {
  const place = new Cursor(main, 'Word document', WORD.associationsAt);
  const [at, size] = [place.u32(), place.u32()];
  if (size === 0) return [];
  const strings = new Cursor(table, "document's list of associations", at + 6);
  strings.bytes(strings.u16() * 2);
  const target = strings.bytes(strings.u16() * 2).toString('utf16le');
  return target ? [{ kind: 'attachedTemplate', target }] : [];
}

function readWord(storage: Storage, notes: Notes): Reference[] {
  const main = streamOf(storage, 'WordDocument');
  if (!main) return [];
  const head = new Cursor(main, 'Word document').bytes(12);
  const flags = head.readUInt16LE(10);
  if (flags & WORD.encrypted) {
    noteEncryption(notes);
    return [];
  }
  // Each run of text has one byte or two to a character, and a field starts at U+0013.
  const fields = [main.toString('latin1'), main.toString('utf16le')].flatMap((text) =>
    text
      .split('\x13')
      .slice(1)
      .flatMap((field) => fieldReferences(field.split(/(?!\t)\p{Cc}/u, 1)[0] ?? '')),
  );
  const table = streamOf(storage, flags & WORD.secondTable ? '1Table' : '0Table');
  if (!table || head.readUInt16LE(2) < WORD.version97) return fields;
  return [...fields, ...(readPart(notes, 'Template', () => templateOf(main, table)) ?? [])];
}

function excelText(record: Buffer, at: number, length: number): string {
  const isWide = (record[at] ?? 0) & 1;
  return record.toString(isWide ? 'utf16le' : 'latin1', at + 1, at + 1 + (length << isWide));
}

function readExcel(storage: Storage, notes: Notes): Reference[] {
  const book = streamOf(storage, 'Workbook') ?? streamOf(storage, 'Book');
  if (!book) return [];
  const cursor = new Cursor(book, 'workbook');
  const references: Reference[] = [];
  const sheets: MacroSheets = {
    names: [],
    isHidden: false,
    runsItself: false,
    formulas: undefined,
  };
  while (cursor.left >= 4) {
    const [id, record] = [cursor.u16(), cursor.bytes(cursor.u16())];
    if (id === EXCEL.password) {
      noteEncryption(notes);
      break;
    }
    if (id === EXCEL.sheet && record[5] === 1) {
      sheets.names.push(excelText(record, 7, record[6] ?? 0));
      sheets.isHidden ||= ((record[4] ?? 0) & 3) !== 0;
    }
    if (id === EXCEL.name) {
      const name = excelText(record, 14, record[3] ?? 0);
      // Built-in names 1 and 2 are Auto_Open and Auto_Close.
      sheets.runsItself ||= name.charCodeAt(0) === 1 || name.charCodeAt(0) === 2;
      sheets.runsItself ||= /^auto_(?:open|close)/i.test(name);
    }
    if (id === EXCEL.otherBook && record.length > 5 && record.readUInt16LE() === 0) {
      const link = excelText(record, 4, record.readUInt16LE(2));
      if (link.charCodeAt(0) > 8 && link.includes('\x03'))
        references.push({ kind: 'DDE', target: link.replace('\x03', ' ') });
    }
  }
  noteMacroSheets(sheets, notes);
  return references;
}

/** A presentation keeps its macros and objects as compound files of their own, compressed. */
function readPowerPoint(storage: Storage, notes: Notes, allowance: Allowance): Reference[] {
  const slides = streamOf(storage, 'PowerPoint Document');
  if (!slides) return [];
  const isEncrypted =
    streamOf(storage, 'Current User')?.toString('hex', 12, 16) === POWERPOINT.encrypted;
  if (isEncrypted) noteEncryption(notes);
  const cursor = new Cursor(slides, 'presentation');
  while (!isEncrypted && cursor.left >= 8) {
    const [isPacked, id, record] = [cursor.u16() >> 4, cursor.u16(), cursor.bytes(cursor.u32())];
    if (id !== POWERPOINT.object) continue;
    notes.child({
      name: 'object',
      bytes: isPacked ? allowance.inflate(record.subarray(4)) : record,
    });
  }
  return [];
}

function propertiesOf(summary: Buffer): Record<string, string> {
  const at = (offset: number): Cursor => new Cursor(summary, 'summary', offset);
  const start = at(44).u32();
  const list = at(start + 4);
  const properties: Record<string, string> = {};
  let codePage = 1252;
  for (let left = Math.min(list.u32(), 100); left > 0; left--) {
    const [id, value] = [list.u32(), at(start + list.u32())];
    const [name, type] = [PROPERTIES[id], value.u32()];
    if (id === SUMMARY.codePage) codePage = value.u16();
    if (name && type === SUMMARY.text)
      properties[name] = inCodePage(value.bytes(value.u32()), codePage).replaceAll('\0', '');
  }
  return properties;
}

export function analyseOle({ bytes }: SampleFile, notes: Notes): void {
  const allowance = new Allowance();
  const root = readPart(notes, 'Its directory', () => readCompoundFile(bytes, allowance));
  if (!root) return;
  const storages = storagesIn(root);
  if (storages.some(({ streams }) => streams.has('encryptedpackage'))) noteEncryption(notes);
  // An installer's stream names are packed into this range of characters.
  if ([...root.streams.keys()].some((name) => name.startsWith('\u4840')))
    notes.stoppedShort('blocked', 'The tables and files of a Windows installer are not read.');
  readPart(notes, 'Properties', () => {
    const summary = streamOf(root, '\x05SummaryInformation');
    if (summary) showFacts(notes, 'office.properties', 'Document', propertiesOf(summary));
  });
  noteVba(vbaModulesIn(root, allowance, notes), notes);
  const references = storages.flatMap((storage) =>
    [readWord, readExcel, readPowerPoint].flatMap(
      (read) => readPart(notes, 'Its content', () => read(storage, notes, allowance)) ?? [],
    ),
  );
  noteReferences([...references, ...noteObjects(root, notes)], notes);
}
