import type { TypedValue } from '../../indicators/normal-form';
import { doubtOf } from './doubts';
import { isDefanged, mentionsIn } from './mentions';

const CONTEXT_LENGTH = 40;
const MAX_HEADING_LENGTH = 80;
const REFERENCES_HEADING =
  /^[\W\d]*(?:references|sources|further reading|see also|bibliography)\W*$/i;
const OTHER_HEADING = /^[#=]+ |^[\W\d]*(?:appendix|indicators|iocs?)\b/i;
const CELL_START = /(?:^|[|\t])[\s*•`"'-]*(?:\d+[.)] +)?$/;
const CELL_END = /^[ *`"',;]*(?:$|[|\t#])/;
const JA3_BEFORE = /ja3s?(?: hash| fingerprint)?(?: is| of)?\W*$/i;

export interface Find extends TypedValue {
  /** As it stands in the text, from `start` up to `end`, on a line counted from 1. */
  written: string;
  line: number;
  start: number;
  end: number;
  /** Why it may be no indicator, such as "may be a file name". A sure find has none. */
  doubt?: string;
}

/** Each value in a text once, at its first sure place, or else at its first. */
export function findIndicators(text: string): Find[] {
  const lines = text.split('\n').map((line) => ({ line, mentions: mentionsIn(line) }));
  const textDefangs = lines.some(({ mentions }) =>
    mentions.some(({ written }) => isDefanged(written)),
  );
  const finds = new Map<string, Find>();
  let [offset, underReferences] = [0, false];
  for (const [index, { line, mentions }] of lines.entries()) {
    if (line.length <= MAX_HEADING_LENGTH)
      underReferences =
        REFERENCES_HEADING.test(line) || (underReferences && !OTHER_HEADING.test(line));
    for (const mention of mentions) {
      const { value, written, column } = mention;
      const known = finds.get(value);
      if (known && !known.doubt) continue;
      const before = line.slice(Math.max(0, column - CONTEXT_LENGTH), column);
      const after = line
        .slice(column + written.length, column + written.length + CONTEXT_LENGTH)
        .trimEnd();
      const standsAlone = CELL_START.test(before) && CELL_END.test(after);
      const doubt = doubtOf(mention, { before, after, standsAlone, underReferences, textDefangs });
      if (known && doubt) continue;
      const type = mention.type === 'md5' && JA3_BEFORE.test(before) ? 'ja3' : mention.type;
      const start = offset + column;
      finds.set(value, {
        type,
        value,
        written,
        line: index + 1,
        start,
        end: start + written.length,
        doubt,
      });
    }
    offset += line.length + 1;
  }
  return [...finds.values()].sort((a, b) => a.start - b.start);
}
