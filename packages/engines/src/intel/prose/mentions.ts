import { normalIndicator, refang, type TypedValue } from '../../indicators/normal-form';

/** A value where it stands in a line. */
export interface Mention extends TypedValue {
  written: string;
  column: number;
}

const DEFANGING = String.raw` ?[[({] ?(?:\.|dot|@|at) ?[\])}] ?|\[(?::\/\/|:|\/)\]`;
const SCHEME = String.raw`(?:h\[tt\]ps?|h\*\*ps?|[a-z]{2,12})(?::\/\/|\[:\/\/\]|\[:\]\/\/)`;
const WORD_CHARACTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d_.:@%+\\-]`;
const URL_REST = String.raw`(?:${DEFANGING}|(?![,;]${SCHEME})[^\s<>"\x60|[\]“”。，]){0,2100}`;
// Bounded, and started only at the edge of a word, so that the time is linear.
const CANDIDATE = new RegExp(
  String.raw`(?<![a-z\d])${SCHEME}(?:\[[\da-f:]{2,45}\])?${URL_REST}|` +
    String.raw`(?<!${WORD_CHARACTER})(?:(?!(?<![a-z\d])${SCHEME})(?:${DEFANGING}|${WORD_CHARACTER})){3,300}(?:\/\d{1,3}(?=[,;])|\/${URL_REST})?`,
  'giu',
);
const MAY_BE_VALUE = /[.:@[({]|\w{25}/;
const BEFORE_VALUE = /^(?:[_.+-]|:(?!:))+/;
const AFTER_VALUE = new Set(".,;:!?'’*_-\\");
const LABEL = /^[a-z][\w-]*:/i;
const PIECE = /[^:/,;()]+/g;

function withoutPunctuation(text: string): string {
  let end = text.length;
  let unopened = text.split(')').length - text.split('(').length;
  for (; end > 0; end -= 1) {
    const last = text.charAt(end - 1);
    if (last === ')' && unopened > 0) unopened -= 1;
    else if (!AFTER_VALUE.has(last)) break;
  }
  return text.slice(0, end);
}

function mentionOf(candidate: string, at: number): Mention | undefined {
  const lead = BEFORE_VALUE.exec(candidate)?.[0].length ?? 0;
  const written = withoutPunctuation(candidate.slice(lead)).trim();
  const found = normalIndicator(written);
  // `Add::Bee` is a valid IPv6 address too.
  if (!found || (found.type === 'ipv6' && !/\d/.test(written))) return undefined;
  return { ...found, written, column: at + candidate.indexOf(written) };
}

export function isDefanged(written: string): boolean {
  return refang(written) !== written;
}

/** Values with a label or another value stuck to them: `IP:203.0.113.7`, `MD5/SHA-1`. */
function mentionsInside(candidate: string, at: number): Mention[] {
  if (candidate.includes('//')) return [];
  const label = LABEL.exec(candidate)?.[0].length;
  const labelled = label && mentionOf(candidate.slice(label), at + label);
  if (labelled) return [labelled];
  return Array.from(candidate.matchAll(PIECE)).flatMap(({ 0: piece, index }) => {
    const mention = mentionOf(piece, at + index);
    // After a slash come the names of files and of detections, such as `WinGo/Agent.ET`.
    const isName = mention?.type === 'domain' && candidate[index - 1] === '/' && !isDefanged(piece);
    return mention && !isName ? mention : [];
  });
}

export function mentionsIn(line: string): Mention[] {
  const mentions: Mention[] = [];
  for (const { 0: candidate, index } of line.matchAll(CANDIDATE)) {
    if (!MAY_BE_VALUE.test(candidate)) continue;
    const whole = mentionOf(candidate, index);
    mentions.push(...(whole ? [whole] : mentionsInside(candidate, index)));
  }
  return mentions;
}
