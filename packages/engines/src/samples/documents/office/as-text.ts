import { decodeText } from '../../../text/encoding';
import type { Notes, SampleFile } from '../../analyser';
import { startsInterpreter } from '../commands/traits';
import { Allowance, readPart } from '../reading';
import { quoted } from '../showing';
import { noteXmlDocument } from './ooxml';

const OFFICE_XML = /<\?mso-application |<(?:w:wordDocument|pkg:package)\b/;
const WEB_ARCHIVE = /^MIME-Version:/im;
// "ActiveMime", which wraps macros, and the start of a compound file, in Base64.
const PACKED_PART = /(?:QWN0aXZlTWltZQ|0M8R4KGxGu)[A-Za-z0-9+/\r\n]{0,4000000}/g;
const ACTIVE_MIME_HEADER_BYTES = 50;
const DDE_CELL = /(?:^|[,;\t])"?[=+@-][^\n|]{0,100}\|[ ]{0,9}'[^\n']{1,2000}'!/gm;

function notePackedParts(text: string, notes: Notes): void {
  const allowance = new Allowance();
  for (const [base64] of text.matchAll(PACKED_PART))
    readPart(notes, 'A packed part', () => {
      const part = Buffer.from(base64, 'base64');
      const isWrapped = base64.startsWith('Q');
      const bytes = isWrapped ? allowance.inflate(part.subarray(ACTIVE_MIME_HEADER_BYTES)) : part;
      notes.child({ name: 'object', bytes });
    });
}

/** What Office opens although it is text: Word's XML and web archives, and CSV. */
export function analyseAsText({ name, bytes }: SampleFile, notes: Notes): void {
  const text = decodeText(bytes);
  const head = text.slice(0, 4096);
  if (OFFICE_XML.test(head)) noteXmlDocument(text, notes);
  if (OFFICE_XML.test(head) || WEB_ARCHIVE.test(head)) notePackedParts(text, notes);
  if (!/\.(?:csv|tsv|xls)$/i.test(name)) return;
  const cell = text
    .match(DDE_CELL)
    ?.find((link) => /\.exe\b/i.test(link) || startsInterpreter(/\w+(?=\|)/.exec(link)?.[0] ?? ''));
  if (!cell) return;
  notes.reason({
    id: 'office.dde-cell',
    severity: 'medium',
    message: `A cell runs a command if a spreadsheet opens it: ${quoted(cell.replace(/^[,;\t]/, ''))}`,
    techniques: ['T1559.002'],
  });
}
