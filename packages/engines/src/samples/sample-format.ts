import { SAMPLE_IMPORT_FORMAT } from '@parapet/core';
import { archiveKind } from '../archives/archive-kind';
import { entryStarts, type EntryStart } from '../archives/entry-starts';
import type { Format, Recognition, Sample } from '../readers/reader';
import { isLog, sampleTypeOf } from './routing';

/** What a pack of rules, or a locked archive of logs, is made of. */
const READ_OTHERWISE = /\.(?:ya?ml|yara?|log|evtx|pcap(?:ng)?|jsonl?|csv)(?:\.\d+)?(?:\.gz)?$/i;
const DESKTOP_LITTER = /(?:^|\/)__MACOSX\//;
const MAX_DEPTH = 3;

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
