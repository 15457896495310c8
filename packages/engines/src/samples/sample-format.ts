import { SAMPLE_IMPORT_FORMAT } from '@parapet/core';
import { archiveKind } from '../archives/archive-kind';
import { entryStarts, type EntryStart } from '../archives/entry-starts';
import { CAPTURE_READERS } from '../captures/capture-reader';
import { EVENT_READERS } from '../readers/event-readers';
import type { Format, Recognition, Sample } from '../readers/reader';
import { decodeText } from '../text/encoding';
import type { SampleFile } from './analyser';
import { detectType } from './file-type';

/** A page, a text or a picture is analysed only when someone asks for that. */
const NOT_BY_ITSELF = new Set(['text', 'html', 'image', 'data', 'empty', 'gzip']);
/** What a pack of rules, or a locked archive of logs, is made of. */
const READ_OTHERWISE = /\.(?:ya?ml|yara?|log|evtx|pcap(?:ng)?|jsonl?|csv)(?:\.\d+)?(?:\.gz)?$/i;
const DESKTOP_LITTER = /(?:^|\/)__MACOSX\//;
const ROTATED_LOG_PACKING = /^(?:xz|bzip2|Zstandard) /;
const CORE_FILE = 4;
const MAX_DEPTH = 3;

const linesOf = (bytes: Buffer): string[] => decodeText(bytes).split(/\r?\n/).filter(Boolean);

function sampleTypeOf(file: SampleFile): string | undefined {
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

type Kind = 'sample' | 'other';

function kindsOf({ name, bytes }: EntryStart, depth: number): Kind[] {
  if (DESKTOP_LITTER.test(name)) return [];
  if (bytes === null) return [READ_OTHERWISE.test(name) ? 'other' : 'sample'];
  if (archiveKind(bytes))
    return depth < MAX_DEPTH ? entryStarts(bytes).flatMap((one) => kindsOf(one, depth + 1)) : [];
  if (sampleTypeOf({ name, bytes })) return ['sample'];
  return READ_OTHERWISE.test(name) || isLog({ name, bytes }) ? ['other'] : [];
}

/** A collection of logs may bring a tool or a note along. With as many of each, it could be either. */
function recogniseArchive({ name, bytes }: Sample): Recognition {
  if (/\.(?:jar|apk)$/i.test(name)) return 'certain';
  const kinds = entryStarts(bytes).flatMap((entry) => kindsOf(entry, 1));
  const samples = kinds.filter((kind) => kind === 'sample').length;
  if (samples === 0 || 2 * samples < kinds.length) return 'no';
  return samples === kinds.length ? 'certain' : 'likely';
}

/** Which imports go to analysis. */
export const sampleFormat: Format = {
  id: SAMPLE_IMPORT_FORMAT,
  title: 'Program, document, mail or archive of them, to analyse',
  recognise(sample) {
    if (sample.entryNames) return recogniseArchive(sample);
    const type = sampleTypeOf(sample);
    if (type === undefined) return 'no';
    // A mail may be mostly a list of indicators. A dump's name outweighs a program at its start.
    return type === 'eml' ? 'certain' : 'likely';
  },
};
