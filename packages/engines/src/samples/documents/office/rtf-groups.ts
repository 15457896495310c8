const KEPT = ['objdata', 'template', 'fldinst'] as const;
type Kept = (typeof KEPT)[number];

const UNSHOWN = new Set(['pict', 'fonttbl', 'colortbl', 'stylesheet', 'info']);
const BREAKS = new Set(['par', 'line', 'cell', 'tab']);

interface Rtf extends Record<Kept, string[]> {
  /** Its text. In a mail that Outlook made from HTML, this is the HTML. */
  body: string;
  words: Set<string>;
  isWhole: boolean;
}

interface Group {
  /** Where its text goes, if anywhere. */
  into: { kind: Kept | 'body'; text: string } | undefined;
  /** Of characters that stand in for a \u, for readers that lack it. */
  standIns: number;
  isRtfOnly: boolean;
}

/** The text of the groups that matter, with their escapes undone. */
export function readRtf(bytes: Buffer): Rtf {
  const source = bytes.toString('latin1');
  const token =
    /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([^])|([{}])|([^\\{}\r\n]+)/g;
  const body = { kind: 'body' as const, text: '' };
  const kept: NonNullable<Group['into']>[] = [];
  const words = new Set<string>();
  const outer: Group[] = [];
  let group: Group = { into: body, standIns: 1, isRtfOnly: false };
  let [isOptional, toSkip] = [false, 0];
  const write = (text: string): void => {
    if (group.into && !group.isRtfOnly) group.into.text += text.slice(toSkip);
    toSkip = Math.max(0, toSkip - text.length);
  };
  for (let match = token.exec(source); match; match = token.exec(source)) {
    const [, word, digits, hex, symbol, brace, text] = match;
    if (brace) {
      toSkip = 0;
      if (brace === '{') outer.push({ ...group });
      else group = outer.pop() ?? group;
    } else if (text) write(text);
    else if (hex) write(String.fromCharCode(parseInt(hex, 16)));
    else if (symbol && '\\{}'.includes(symbol)) write(symbol);
    else if (word) {
      const number = Number(digits ?? 0);
      const kind = KEPT.find((name) => name === word);
      words.add(word);
      if (kind) kept.push((group.into = { kind, text: '' }));
      else if (UNSHOWN.has(word) || (isOptional && word !== 'htmltag')) group.into = undefined;
      else if (word === 'htmlrtf') group.isRtfOnly = digits !== '0' && words.has('fromhtml');
      else if (word === 'uc') group.standIns = Math.max(0, number);
      else if (BREAKS.has(word)) write('\n');
      else if (word === 'u') {
        toSkip = 0;
        write(String.fromCharCode(number));
        toSkip = group.standIns;
      } else if (word === 'bin' && number > 0) {
        if (group.into?.kind === 'objdata')
          write(bytes.toString('hex', token.lastIndex, token.lastIndex + number));
        token.lastIndex += number;
      }
    }
    isOptional = symbol === '*';
  }
  const textsOf = (wanted: Kept): string[] =>
    kept.filter(({ kind }) => kind === wanted).map(({ text }) => text);
  return {
    objdata: textsOf('objdata'),
    template: textsOf('template'),
    fldinst: textsOf('fldinst'),
    body: body.text,
    words,
    isWhole: outer.length === 0,
  };
}
