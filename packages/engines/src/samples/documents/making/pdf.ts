import { deflateSync } from 'node:zlib';
import type { SampleFile } from '../../analyser';
import { bytesOf } from './fields';

export const pdfString = (text: string): string => `(${text.replace(/[\\()]/g, '\\$&')})`;

export function pdfStream(content: Buffer | string, entries = ''): Buffer {
  const packed = deflateSync(content);
  const head = `<< ${entries} /Filter /FlateDecode /Length ${packed.length} >>`;
  return bytesOf(`${head}\nstream\n`, packed, '\nendstream');
}

/** Objects are numbered from 1, which is the catalogue. */
export function pdfOfObjects(objects: (Buffer | string)[], trailer = ''): Buffer {
  let body = bytesOf('%PDF-1.7\n');
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body = bytesOf(body, `${index + 1} 0 obj\n`, object, '\nendobj\n');
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>`;
  return bytesOf(body, table, `${end}\nstartxref\n${body.length}\n%%EOF\n`);
}

export interface PdfPlan {
  text?: string;
  link?: string;
  /** JavaScript that is set to run on opening. */
  script?: string;
  attachment?: SampleFile;
}

export function pdfFile({ text = '', link, script, attachment }: PdfPlan): Buffer {
  const name = attachment && pdfString(attachment.name);
  const opening = script ? '/OpenAction << /S /JavaScript /JS 5 0 R >>' : '';
  const files = name
    ? `/Names << /EmbeddedFiles << /Names [${name} << /Type /Filespec /F ${name} /EF << /F 6 0 R >> >>] >> >>`
    : '';
  const links = link
    ? `/Annots [<< /Subtype /Link /Rect [72 710 400 735] /A << /S /URI /URI ${pdfString(link)} >> >>]`
    : '';
  const font =
    '/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>';
  return pdfOfObjects([
    `<< /Type /Catalog /Pages 2 0 R ${opening} ${files} >>`,
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R ${font} ${links} >>`,
    pdfStream(`BT /F 12 Tf 72 720 Td ${pdfString(text)} Tj ET`),
    script ? pdfStream(script) : 'null',
    attachment ? pdfStream(attachment.bytes, '/Type /EmbeddedFile') : 'null',
  ]);
}
