import { CAPTURE_READERS } from '../captures/capture-reader';
import { EVENT_READERS } from '../readers/event-readers';
import { decodeText } from '../text/encoding';
import type { SampleFile } from './analyser';
import { detectType } from './file-type';

const PLAIN = ['text', 'data', 'empty'];
/** A page, a text or a picture is imported for analysis only when someone asks for that. */
const NOT_BY_ITSELF = new Set([...PLAIN, 'html', 'image', 'gzip']);
const ROTATED_LOG_PACKING = /^(?:xz|bzip2|Zstandard) /;
const CORE_FILE = 4;

const linesOf = (bytes: Buffer): string[] => decodeText(bytes).split(/\r?\n/).filter(Boolean);

/** Its type, if an import of it goes to analysis. */
export function sampleTypeOf(file: SampleFile): string | undefined {
  const { name, bytes } = file;
  const { type, typeName } = detectType(file);
  if (NOT_BY_ITSELF.has(type) || ROTATED_LOG_PACKING.test(typeName)) return undefined;
  if (type === 'elf') return [bytes[16], bytes[17]].includes(CORE_FILE) ? undefined : type;
  // Logs and threat reports quote documents and commands, but do not begin as one.
  if (type === 'pdf') return bytes.indexOf('%PDF') > 0 && isLog(file) ? undefined : type;
  if (type !== 'script') return type;
  const [opening = ''] = linesOf(bytes);
  return detectType({ name, bytes: Buffer.from(opening) }).type === type ? type : undefined;
}

export function isLog({ name, bytes }: SampleFile): boolean {
  const sample = { name, bytes, lines: linesOf(bytes) };
  return [...EVENT_READERS, ...CAPTURE_READERS].some((one) => one.recognise(sample) !== 'no');
}

/** A scan takes apart what an import would. It has no other use for a picture or a core, so those too. */
export function isScannedAsSample(file: SampleFile): boolean {
  return (
    sampleTypeOf(file) !== undefined || !(PLAIN.includes(detectType(file).type) || isLog(file))
  );
}
