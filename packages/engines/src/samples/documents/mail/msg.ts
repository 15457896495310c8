import { decompressRTF } from '@kenjiuno/decompressrtf';
import { htmlText } from '../../../intel/html-text';
import { DamagedFile } from '../../../text/read-report';
import type { Notes, SampleFile } from '../../analyser';
import { readCompoundFile, streamOf, type Storage } from '../office/compound-file';
import { fieldReferences } from '../office/outside';
import { readRtf } from '../office/rtf-groups';
import { compoundFile } from '../office/write-compound-file';
import { Cursor, fileTime, inCodePage, PastLimit, readPart } from '../reading';
import { readEml } from './eml';
import { noteMail, type Mail } from './mail';

const PROPERTIES = '__properties_version1.0';
const MAX_PACKED_BODY_BYTES = 2_000_000;
const MAX_INNER_STREAMS = 2000;

/** The numbers of [MS-OXPROPS]. */
const TAGS = {
  messageClass: '001A',
  subject: '0037',
  sentAt: 0x00390040,
  headers: '007D',
  senderName: '0C1A',
  senderAddress: '0C1F',
  senderSmtp: '5D01',
  text: '1000',
  rtf: '1009',
  html: '1013',
  displayName: '3001',
  address: '3003',
  smtp: '39FE',
  content: '3701',
  shortName: '3704',
  longName: '3707',
  htmlCodePage: 0x3fde0003,
  codePage: 0x3ffd0003,
};

const binaryOf = (storage: Storage, tag: string): Buffer | undefined =>
  streamOf(storage, `__substg1.0_${tag}0102`);

/** A value of fixed size, from the message's table. */
function fixedOf(message: Storage, tag: number): Buffer | undefined {
  const table = streamOf(message, PROPERTIES) ?? Buffer.alloc(0);
  for (let at = table.length - 16; at >= 24; at -= 16)
    if (table.readUInt32LE(at) === tag) return table.subarray(at + 8, at + 16);
  return undefined;
}

function stringOf(storage: Storage, codePage: number, ...tags: string[]): string {
  for (const tag of tags) {
    const narrow = streamOf(storage, `__substg1.0_${tag}001E`);
    const wide = streamOf(storage, `__substg1.0_${tag}001F`)?.toString('utf16le');
    const text = (wide ?? (narrow && inCodePage(narrow, codePage)))?.replaceAll('\0', '');
    if (text) return text;
  }
  return '';
}

const storagesNamed = (message: Storage, start: string): Storage[] =>
  [...message.storages.values()]
    .filter(({ name }) => name.toLowerCase().startsWith(start))
    .sort((a, b) => a.name.localeCompare(b.name));

function streamsBelow(storage: Storage, path = ''): [string, Buffer][] {
  return [
    ...Array.from(storage.streams, ([name, read]): [string, Buffer] => [path + name, read()]),
    ...[...storage.storages.values()].flatMap((inner) =>
      streamsBelow(inner, `${path}${inner.name}/`),
    ),
  ];
}

function attachmentOf(storage: Storage, codePage: number): SampleFile | undefined {
  const name =
    stringOf(storage, codePage, TAGS.longName, TAGS.shortName, TAGS.displayName) || 'attachment';
  const inner = storage.storages.get(`__substg1.0_${TAGS.content}000d`);
  if (!inner) {
    const bytes = binaryOf(storage, TAGS.content);
    return bytes && { name, bytes };
  }
  // An attached message or object is a folder of this file, and becomes a file of its own.
  const streams = streamsBelow(inner);
  if (streams.length > MAX_INNER_STREAMS) throw new PastLimit('It has too many streams.');
  const isMessage = inner.streams.has(PROPERTIES) && !/\.msg$/i.test(name);
  return {
    name: isMessage ? `${name}.msg` : name,
    bytes: compoundFile(Object.fromEntries(streams)),
  };
}

/** Outlook often keeps the HTML only inside compressed RTF. */
function richBody(packed: Buffer): Partial<Mail> {
  if (packed.length > MAX_PACKED_BODY_BYTES) throw new PastLimit('It is too large to unpack.');
  const header = new Cursor(packed, 'body');
  const [size, , method] = [header.u32(), header.u32(), header.bytes(8).toString('latin1', 0, 4)];
  if (size > packed.length || !['LZFu', 'MELA'].includes(method))
    throw new DamagedFile('It is damaged.');
  const { body, words, fldinst } = readRtf(Buffer.from(decompressRTF([...packed])));
  if (words.has('fromhtml')) return { html: body };
  const links = fldinst.flatMap(fieldReferences).map(({ target }) => ({ text: '', target }));
  return { text: body, links };
}

export async function analyseMsg({ bytes }: SampleFile, notes: Notes): Promise<void> {
  const message = readPart(notes, 'Its directory', () => readCompoundFile(bytes));
  if (!message) return;
  const codePage = fixedOf(message, TAGS.codePage)?.readUInt32LE() ?? 1252;
  const string = (...tags: string[]): string => stringOf(message, codePage, ...tags);
  const received = await readEml(Buffer.from(`${string(TAGS.headers).trim()}\r\n\r\n`));
  const [page, rtf] = [binaryOf(message, TAGS.html), binaryOf(message, TAGS.rtf)];
  const pageCode = fixedOf(message, TAGS.htmlCodePage)?.readUInt32LE() ?? codePage;
  const plainHtml = page ? inCodePage(page, pageCode) : string(TAGS.html);
  const rich = !plainHtml && rtf ? readPart(notes, 'Its RTF body', () => richBody(rtf)) : undefined;
  const html = plainHtml || rich?.html || '';
  const sentAt = fixedOf(message, TAGS.sentAt);
  const recipients = storagesNamed(message, '__recip').map((recipient) =>
    stringOf(recipient, codePage, TAGS.smtp, TAGS.address, TAGS.displayName),
  );
  const ownSender = {
    name: string(TAGS.senderName),
    address: string(TAGS.senderSmtp, TAGS.senderAddress),
  };
  noteMail(
    {
      ...received,
      from: received.from.address ? received.from : ownSender,
      to: received.to.length > 0 ? received.to : recipients,
      subject: string(TAGS.subject) || received.subject,
      date: received.date ?? (sentAt && fileTime(sentAt)),
      text: string(TAGS.text).trim() || rich?.text || htmlText(html).trim(),
      html,
      links: rich?.links ?? [],
      attachments: storagesNamed(message, '__attach').flatMap(
        (storage) => readPart(notes, 'An attachment', () => attachmentOf(storage, codePage)) ?? [],
      ),
    },
    notes,
  );
  if (/^IPM\.Note\.(?:SMIME|rpmsg.*)$/i.test(string(TAGS.messageClass)))
    notes.stoppedShort('blocked', 'Its content is wrapped in S/MIME or rights management.');
}
