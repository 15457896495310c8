import { decodeText } from '../text/encoding';
import type { SampleFile } from './analyser';
import { extensionOf } from './names';

/** Enough of a file's start for `detectType` to tell all but the finest kinds. */
export const TYPE_HEAD_BYTES = 64 * 1024;

export interface FileType {
  type: string;
  typeName: string;
}

type Signature = [type: string, typeName: string, magic: string, offset?: number];

const SIGNATURES: Signature[] = [
  ['elf', 'ELF program', '\x7fELF'],
  ['macho', 'Mach-O program', '\xcf\xfa\xed\xfe'],
  ['macho', 'Mach-O program', '\xce\xfa\xed\xfe'],
  ['macho', 'Mach-O program', '\xfe\xed\xfa'],
  ['bytecode', 'Android program', 'dex\n0'],
  ['bytecode', 'WebAssembly module', '\0asm'],
  ['lnk', 'Windows shortcut', 'L\0\0\0\x01\x14\x02\0'],
  ['gzip', 'gzip file', '\x1f\x8b\x08'],
  ['7z', '7-Zip archive', '7z\xbc\xaf\x27\x1c'],
  ['rar', 'RAR archive', 'Rar!\x1a\x07'],
  ['container', 'Cabinet archive', 'MSCF\0\0\0\0'],
  ['container', 'xz file', '\xfd7zXZ\0'],
  ['container', 'bzip2 file', '1AY&SY', 4],
  ['container', 'Zstandard file', '\x28\xb5\x2f\xfd'],
  ['container', 'ar archive or Debian package', '!<arch>\n'],
  ['container', 'RPM package', '\xed\xab\xee\xdb'],
  ['container', 'ACE archive', '**ACE**', 7],
  ['container', 'Compiled help file', 'ITSF\x03\0'],
  ['container', 'OneNote section', '\xe4\x52\x5c\x7b\x8c\xd8\xa7\x4d'],
  ['container', 'Virtual disk', 'conectix\0'],
  ['container', 'Virtual disk', 'vhdxfile'],
  ['container', 'Outlook attachment (TNEF)', '\x78\x9f\x3e\x22'],
  ['tar', 'tar archive', 'ustar\0', 257],
  ['tar', 'tar archive', 'ustar  \0', 257],
  ['iso', 'Disc image', 'CD001\x01', 0x8001],
  ['container', 'UDF disc image', '\0BEA01\x01', 0x8000],
  // Word asks for no more of `{\rtf1` than this.
  ['rtf', 'RTF document', '{\\rt'],
  ['image', 'PNG image', '\x89PNG\r\n'],
  ['image', 'JPEG image', '\xff\xd8\xff'],
  ['image', 'GIF image', 'GIF87a'],
  ['image', 'GIF image', 'GIF89a'],
  ['image', 'WebP image', 'WEBPVP8', 8],
];

const SCRIPT_NAMES: [extensions: RegExp, typeName: string][] = [
  [/^ps[dm]?1$/, 'PowerShell script'],
  [/^(?:bat|cmd)$/, 'Batch file'],
  [/^vb[ase]$/, 'Visual Basic script'],
  [/^(?:jse?|[cm]js)$/, 'JavaScript'],
  [/^(?:hta|ws[fch]|sct)$/, 'Windows script'],
  [/^(?:sh|bash|command|py|pl|rb|php)$/, 'Script'],
];
const SCRIPT_START = /^(?:#! ?\/|<\?php|#@~\^)/;
const SCRIPT_CONTENT =
  /<hta:application|^\s{0,20}(?:@echo off|(?:powershell|pwsh|cmd)(?:\.exe)? +[-/]|(?:iex|invoke-expression) ?[($]|\$\w+ ?= ?new-object |set \w+ ?= ?(?:wscript\.)?createobject\(|(?:var )?\w+ ?= ?new activexobject\()/im;
const HTML =
  /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype (?:html|svg)|!--|html|head|body|script|svg|meta)/i;
const MAIL_START = /^(?:From \S+ .*\r?\n)?[\w-]+:/;
const MAIL_HEADER =
  /^(?:from|to|subject|date|received|message-id|mime-version|return-path)(?=:)/gim;
const MAX_CONTROL_SHARE = 0.02;
const PDF_REACH = 1024;

const has = (bytes: Buffer, magic: string, at = 0): boolean =>
  bytes.toString('latin1', at, at + magic.length) === magic;

function programType(bytes: Buffer): FileType | undefined {
  if (has(bytes, 'MZ') && bytes.length >= 64) {
    if (has(bytes, 'PE\0\0', bytes.readUInt32LE(0x3c)))
      return { type: 'pe', typeName: 'Windows program' };
    // Its analyser says what is wrong with it.
    if (bytes.subarray(0, 64).includes(0))
      return { type: 'pe', typeName: 'DOS or damaged program' };
  }
  if (!has(bytes, '\xca\xfe\xba\xbe') || bytes.length < 8) return undefined;
  // The same four bytes are followed by a count of architectures, or by Java's version, from 45.
  return bytes.readUInt32BE(4) < 45
    ? { type: 'macho', typeName: 'Mach-O program' }
    : { type: 'bytecode', typeName: 'Java class' };
}

/** Whether a zip has an entry of this name at its top: a name follows a header of fixed length. */
function hasEntry(bytes: Buffer, name: string): boolean {
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1))
    if (at >= 46 && has(bytes, 'PK\x01\x02', at - 46) && isListedLast(bytes, at)) return true;
  return has(bytes, name, 30);
}

/** A zip that is stored inside another brings its own directory, which comes earlier. */
function isListedLast(bytes: Buffer, at: number): boolean {
  return (
    bytes.indexOf('PK\x05\x06', at, 'latin1') === bytes.lastIndexOf('PK\x05\x06', -1, 'latin1')
  );
}

function zipType(bytes: Buffer): FileType {
  const isOffice = ['[Content_Types].xml', '_rels/.rels'].some((name) => hasEntry(bytes, name));
  if (isOffice) return { type: 'ooxml', typeName: 'Office document' };
  const isJava = hasEntry(bytes, 'META-INF/MANIFEST.MF');
  return { type: 'zip', typeName: isJava ? 'Java or Android package' : 'Zip archive' };
}

function oleType(bytes: Buffer): FileType {
  return bytes.includes('__substg1.0_', 0, 'utf16le')
    ? { type: 'msg', typeName: 'Outlook message' }
    : { type: 'ole', typeName: 'Office document or installer (OLE)' };
}

function isMail(text: string): boolean {
  if (!MAIL_START.test(text)) return false;
  const headers = text.split(/\r?\n\r?\n/, 1)[0]?.match(MAIL_HEADER) ?? [];
  return new Set(headers.map((header) => header.toLowerCase())).size >= 2;
}

function textType({ name, bytes }: SampleFile): FileType | undefined {
  const text = decodeText(bytes.subarray(0, TYPE_HEAD_BYTES));
  // Nothing in a script has to say what it is: the name decides what runs it.
  const named = SCRIPT_NAMES.find(([extensions]) => extensions.test(extensionOf(name)));
  if (named) return { type: 'script', typeName: named[1] };
  // Binary data after its last line does not stop a script from running.
  if (SCRIPT_START.test(text)) return { type: 'script', typeName: 'Script' };
  const controls = text.match(/[^\P{Cc}\t\n\r\f]/gu)?.length ?? 0;
  if (controls > text.length * MAX_CONTROL_SHARE) return undefined;
  if (isMail(text)) return { type: 'eml', typeName: 'E-mail' };
  if (HTML.test(text)) return { type: 'html', typeName: 'Web page' };
  if (SCRIPT_CONTENT.test(text)) return { type: 'script', typeName: 'Script' };
  return { type: 'text', typeName: 'Text' };
}

/** By content. Only a script, which is plain text, may be told by its name. */
export function detectType(file: SampleFile): FileType {
  const { bytes } = file;
  if (bytes.length === 0) return { type: 'empty', typeName: 'Empty file' };
  const program = programType(bytes);
  if (program) return program;
  if (has(bytes, 'PK\x03\x04') || has(bytes, 'PK\x05\x06')) return zipType(bytes);
  if (has(bytes, '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1')) return oleType(bytes);
  const known = SIGNATURES.find(([, , magic, offset]) => has(bytes, magic, offset));
  if (known) return { type: known[0], typeName: known[1] };
  const text = textType(file);
  const pdfAt = bytes.toString('latin1', 0, PDF_REACH).search(/%PDF-\d/);
  if (pdfAt === 0 || (pdfAt > 0 && text?.type !== 'eml' && text?.type !== 'script'))
    return { type: 'pdf', typeName: 'PDF document' };
  return text ?? { type: 'data', typeName: 'Unknown data' };
}
