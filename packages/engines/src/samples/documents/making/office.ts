import { zipSync } from 'fflate';
import type { SampleFile } from '../../analyser';
import { compoundFile } from '../office/write-compound-file';
import { bytesOf, escaped, u16, u32, wide } from './fields';
import { vbaProject, vbaStreams, type Macros } from './vba';

const SCHEMAS = 'http://schemas.openxmlformats.org';

export function relationshipsXml(targets: [kind: string, target: string][]): string {
  const lines = targets.map(([kind, target], index) => {
    const mode = /^(?:[\w-]+:|\\\\)/.test(target) ? ' TargetMode="External"' : '';
    return `<Relationship Id="rId${index + 1}" Type="${SCHEMAS}/officeDocument/2006/relationships/${kind}" Target="${escaped(target)}"${mode}/>`;
  });
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${lines.join('')}</Relationships>`;
}

/** The first part is the main one. The same parts give the same bytes. */
export function ooxmlFile(parts: Record<string, string | Buffer>): Buffer {
  const all = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    '_rels/.rels': relationshipsXml([['officeDocument', Object.keys(parts)[0] ?? '']]),
    ...parts,
  };
  const entries = Object.entries(all).map(([name, part]) => [name, Buffer.from(part)] as const);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: new Date(2020, 0, 1) }));
}

const packaged = ({ name, bytes }: SampleFile): Buffer =>
  bytesOf(
    u16(2),
    `${name}\0${name}\0`,
    u32(0x30000),
    u32(name.length + 1),
    `${name}\0`,
    u32(bytes.length),
    bytes,
  );

function nativeStream(file: SampleFile): Buffer {
  const body = packaged(file);
  return bytesOf(u32(body.length), body);
}

export interface DocumentPlan {
  text?: string;
  macros?: Macros;
  template?: string;
  /** The instruction of a field, such as `HYPERLINK "https://a.example"`. */
  field?: string;
  embedded?: SampleFile;
}

/** A .docx, or with macros a .docm. */
export function wordFile({ text = '', macros, template, field, embedded }: DocumentPlan): Buffer {
  const mark = (type: string): string => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  // Word cuts an instruction into runs wherever it was edited.
  const runs = (field?.match(/.{1,5}/g) ?? [])
    .map((piece) => `<w:r><w:instrText xml:space="preserve">${escaped(piece)}</w:instrText></w:r>`)
    .join('');
  const body = `<w:r><w:t>${escaped(text)}</w:t></w:r>${runs && mark('begin') + runs + mark('end')}`;
  return ooxmlFile({
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body><w:p>${body}</w:p></w:body></w:document>`,
    ...(macros && { 'word/vbaProject.bin': vbaProject(macros) }),
    ...(template && {
      'word/_rels/settings.xml.rels': relationshipsXml([['attachedTemplate', template]]),
    }),
    ...(embedded && {
      'word/embeddings/oleObject1.bin': compoundFile({ '\x01Ole10Native': nativeStream(embedded) }),
    }),
  });
}

/** The streams of a .doc that triage reads; not enough for Word to open. */
export function oldWordFile({
  text = '',
  macros,
  template = '',
  field,
  embedded,
}: DocumentPlan): Buffer {
  const table = bytesOf(u16(0xffff), u16(2), u16(0), u16(0), u16(template.length), wide(template));
  const header = Buffer.alloc(1024);
  header.set([...u16(0xa5ec), ...u16(0xc1)]);
  header.writeUInt32LE(table.length, 0x19e);
  return compoundFile({
    WordDocument: bytesOf(header, text, field ? `\x13${field}\x15` : ''),
    '0Table': table,
    ...(macros && vbaStreams(macros, 'Macros/')),
    ...(embedded && { 'ObjectPool/_1/\x01Ole10Native': nativeStream(embedded) }),
  });
}

export function rtfFile({
  text = '',
  template,
  field,
  embedded,
}: Omit<DocumentPlan, 'macros'>): Buffer {
  const plain = (words: string): string => words.replace(/[\\{}]/g, '\\$&');
  const body = embedded && packaged(embedded);
  const object =
    body &&
    bytesOf(u32(0x501), u32(2), u32(8), 'Package\0', u32(0), u32(0), u32(body.length), body);
  return bytesOf(
    '{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}',
    template ? `{\\*\\template ${plain(template)}}` : '',
    field ? `{\\field{\\*\\fldinst {${plain(field)}}}{\\fldrslt }}` : '',
    object
      ? `{\\object\\objemb{\\*\\objclass Package}{\\*\\objdata ${object.toString('hex')}}}`
      : '',
    `${plain(text)}\\par}`,
  );
}
