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
const CORE_FILE = 4;
const MAX_DEPTH = 3;

function sampleTypeOf(file: SampleFile): string | undefined {
  const { type } = detectType(file);
  const isCore = type === 'elf' && [file.bytes[16], file.bytes[17]].includes(CORE_FILE);
  return NOT_BY_ITSELF.has(type) || isCore ? undefined : type;
}

export function isLog({ name, bytes }: SampleFile): boolean {
  const lines = decodeText(bytes).split(/\r?\n/).filter(Boolean);
  const sample = { name, bytes, lines };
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
  id: 'sample',
  title: 'Program, document, mail or archive of them, to analyse',
  recognise(sample) {
    if (sample.entryNames) return recogniseArchive(sample);
    const type = sampleTypeOf(sample);
    if (type === undefined) return 'no';
    // A log may quote a command, and a mail may be mostly a list of indicators.
    if (type === 'script')
      return isLog(sample) && !sample.lines[0]?.startsWith('#!') ? 'fallback' : 'likely';
    return type === 'eml' ? 'certain' : 'likely';
  },
};
