export type ArchiveKind = 'zip' | 'tar';

const ZIP_ENTRY = 'PK\x03\x04';
const EMPTY_ZIP = 'PK\x05\x06';
const ZIP_HEADER_BYTES = 30;
const TAR_BLOCK = 512;
// Office documents are zips too, and their parts are nobody's logs.
const DOCUMENT_PART = /^(?:\[Content_Types\]\.xml|_rels\/\.rels|mimetype)$/;

/** An entry whose header shows in the start of an archive. */
interface Header {
  name: string;
  at: number;
  dataAt: number;
}

const isTarHeader = (bytes: Buffer, at: number): boolean =>
  bytes.toString('latin1', at + 257, at + 262) === 'ustar' &&
  /^[ 0-7]{6}[\0 0-7][\0 ]$/.test(bytes.toString('latin1', at + 148, at + 156));

export function zipHeaders(head: Buffer): Header[] {
  const headers: Header[] = [];
  for (let at = 0; at >= 0 && at + ZIP_HEADER_BYTES < head.length;) {
    const start = at + ZIP_HEADER_BYTES;
    const end = start + head.readUInt16LE(at + 26);
    const dataAt = end + head.readUInt16LE(at + 28);
    headers.push({ name: head.toString('utf8', start, end), at, dataAt });
    at = head.indexOf(ZIP_ENTRY, start, 'latin1');
  }
  return headers;
}

export function tarHeaders(head: Buffer): Header[] {
  const headers: Header[] = [];
  for (let at = 0; at + TAR_BLOCK <= head.length; at += TAR_BLOCK) {
    if (!isTarHeader(head, at)) continue;
    const text = (from: number, length: number): string =>
      head.toString('utf8', at + from, at + from + length).replace(/\0.*/s, '');
    // These types hold the long name or the attributes of another entry.
    if (/[xgLK]/.test(text(156, 1))) continue;
    const folder = text(257, 6) === 'ustar' ? text(345, 155) : '';
    const name = folder ? `${folder}/${text(0, 100)}` : text(0, 100);
    headers.push({ name, at, dataAt: at + TAR_BLOCK });
  }
  return headers;
}

/** `head` is the start of a file, with any gzip taken off. */
export function archiveKind(head: Buffer): ArchiveKind | undefined {
  if (isTarHeader(head, 0)) return 'tar';
  const magic = head.toString('latin1', 0, 4);
  if (magic === EMPTY_ZIP) return 'zip';
  if (magic !== ZIP_ENTRY) return undefined;
  return zipHeaders(head).some(({ name }) => DOCUMENT_PART.test(name)) ? undefined : 'zip';
}

/** The files and folders that show in the start of an archive. Undefined for any other file. */
export function entryNamesIn(head: Buffer): string[] | undefined {
  const kind = archiveKind(head);
  return kind && (kind === 'zip' ? zipHeaders(head) : tarHeaders(head)).map(({ name }) => name);
}
