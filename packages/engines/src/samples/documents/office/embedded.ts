import type { Notes, SampleFile } from '../../analyser';
import { RUNNABLE_NAME } from '../commands/traits';
import { Cursor, readPart } from '../reading';
import { quoted } from '../showing';
import { storagesIn, streamOf, type Storage } from './compound-file';
import type { Reference } from './outside';

const URL_MONIKER = Buffer.from('e0c9ea79f9bace118c8200aa004ba90b', 'hex');
const PACKAGE_CLASS = '0c00030000000000c000000000000046';

export function noteEmbeddedFile(file: SampleFile, notes: Notes): void {
  notes.child(file);
  if (!RUNNABLE_NAME.test(file.name)) return;
  notes.reason({
    id: 'document.embedded-program',
    severity: 'medium',
    message: `It carries ${quoted(file.name)}, which Windows runs when it is opened.`,
    techniques: ['T1204.002', 'T1027.009'],
  });
}

/** A file that was dragged into a document, as Windows' Packager wraps it. */
export function packagedFile(packaged: Buffer): SampleFile {
  const cursor = new Cursor(packaged, 'embedded file', 2);
  const [label, path] = [cursor.zeroEnded(), cursor.zeroEnded()];
  cursor.u32();
  const savedAs = cursor.bytes(cursor.u32()).toString('latin1').replaceAll('\0', '');
  // The label is free text; the path decides what opens the file.
  const name = (savedAs || path || label).split(/[\\/]/).at(-1) || 'embedded';
  return { name, bytes: cursor.bytes(cursor.u32()) };
}

function noteObject(storage: Storage, notes: Notes): Reference[] {
  const native = streamOf(storage, '\x01Ole10Native')?.subarray(4);
  if (native && (storage.classId === PACKAGE_CLASS || (native[0] === 2 && native[1] === 0)))
    noteEmbeddedFile(packagedFile(native), notes);
  else if (native) notes.child({ name: 'object', bytes: native });
  for (const name of ['Package', 'CONTENTS']) {
    const bytes = streamOf(storage, name);
    if (bytes && /^(?:PK|%PDF|[FC]WS)/.test(bytes.toString('latin1', 0, 4)))
      notes.child({ name: 'object', bytes });
  }
  const link = streamOf(storage, '\x01Ole');
  const at = link?.indexOf(URL_MONIKER) ?? -1;
  if (!link || at < 0) return [];
  const [target = ''] = link.toString('utf16le', at + URL_MONIKER.length + 4).split('\0', 1);
  return [{ kind: 'oleObject', target }];
}

/** Hands on the files inside a compound file's objects, and gives the addresses of linked ones. */
export function noteObjects(root: Storage, notes: Notes): Reference[] {
  const storages = storagesIn(root);
  if (storages.some(({ streams }) => streams.has('equation native')))
    notes.reason({
      id: 'office.equation',
      severity: 'low',
      message: 'It has an object of the old Equation Editor, which Microsoft withdrew as unsafe.',
    });
  return storages.flatMap(
    (storage) => readPart(notes, 'An object', () => noteObject(storage, notes)) ?? [],
  );
}
