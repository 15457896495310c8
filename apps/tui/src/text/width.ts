import stringWidth from 'string-width';

// One column each on every terminal: Latin, Greek, Cyrillic, punctuation, arrows, boxes and bars.
const NARROW =
  '\\0-\\x7e\\xa0-\\xa8\\xaa-\\xac\\xaf-\\u02ff\\u0370-\\u0482\\u2010-\\u2027\\u2039\\u203a' +
  '\\u2190-\\u2193\\u2500-\\u25a9\\u25b2\\u25bc\\u25c6\\u25cb\\u25cf\\u2713\\u2717';

/** Any other characters, with the one before them, to which a mark may belong. */
export const COMPLEX_RUN = new RegExp(`[${NARROW}]?[^${NARROW}]+`, 'g');

export const segmenter = new Intl.Segmenter();

/** As a reader counts them: a letter with its marks, or a joined emoji, is one. */
export const characters = (text: string): string[] =>
  Array.from(segmenter.segment(text), ({ segment }) => segment);

/** In columns, of printable text. Segmenting is slow, so only what needs it is segmented. */
export function textWidth(text: string): number {
  const runs = text.match(COMPLEX_RUN) ?? [];
  return runs.reduce((sum, run) => sum - run.length + stringWidth(run), text.length);
}

// oxlint-disable-next-line no-control-regex
export const STYLE = /(\x1b\[[\d;]*m)/g;

export const paintedWidth = (painted: string): number => textWidth(painted.replace(STYLE, ''));

/** As much of the start as fits. A character is never split. */
export function startWithin(text: string, width: number): string {
  const simple = text.slice(0, width + 1);
  if (simple.search(COMPLEX_RUN) < 0) return simple.slice(0, width);
  let room = width;
  for (const { segment, index } of segmenter.segment(text)) {
    room -= textWidth(segment);
    if (room < 0) return text.slice(0, index);
  }
  return text;
}
