import type { Notes, SampleFile } from '../../analyser';
import { Cursor, readPart, untilZero } from '../reading';
import { showTable } from '../showing';
import { noteEmbeddedFile, packagedFile } from './embedded';
import { fieldReferences, noteReferences, type Reference } from './outside';
import { readRtf } from './rtf-groups';

const LINKED = 1;

/** The OLE 1 wrapping of [MS-OLEDS] 2.2. Gives its row of the table. */
function noteObject(hex: string, references: Reference[], notes: Notes): [string, number] {
  const cursor = new Cursor(Buffer.from(hex.replace(/[^\da-f]/gi, ''), 'hex'), 'object', 4);
  const format = cursor.u32();
  const [kind = '', topic = ''] = [0, 1, 2].map(() => untilZero(cursor.bytes(cursor.u32())));
  if (format === LINKED) {
    references.push({ kind: 'oleObject', target: topic });
    return [kind, 0];
  }
  const bytes = cursor.bytes(Math.min(cursor.u32(), cursor.left));
  if (/^package$/i.test(kind) && bytes[0] === 2) noteEmbeddedFile(packagedFile(bytes), notes);
  else notes.child({ name: 'object', bytes });
  return [kind, bytes.length];
}

export function analyseRtf({ bytes }: SampleFile, notes: Notes): void {
  const { objdata, template, fldinst, body, words, isWhole } = readRtf(bytes);
  if (!isWhole) notes.stoppedShort('partial', 'The document is cut short: a group never closes.');
  notes.text(body);
  const references = [
    ...template.map((target) => ({ kind: 'attachedTemplate', target: target.trim() })),
    ...fldinst.flatMap(fieldReferences),
  ];
  const rows = objdata
    .map((hex) => readPart(notes, 'An object', () => noteObject(hex, references, notes)))
    .filter((row) => row !== undefined);
  showTable(notes, 'rtf.objects', 'Objects', ['Class', 'Bytes'], rows);
  noteReferences(references, notes);
  if (objdata.length === 0 || !words.has('objupdate')) return;
  notes.reason({
    id: 'rtf.object-update',
    severity: 'medium',
    message: 'It loads an embedded object on opening, without a click.',
    techniques: ['T1204.002'],
  });
}
