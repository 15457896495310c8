/** A key in the key table's names, or text that the terminal marked as pasted. */
export type Press = string | { pasted: string };

const ESCAPE = '\x1b';
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
// oxlint-disable-next-line no-control-regex
const ONE_KEY = /\x1b\[\[?[\d;]*[A-Za-z~$^]|\x1bO[A-Za-z]|\x1b[^\x1b]|./gsu;
const SEQUENCE = /^[[O](\d*)(?:;(\d+))?(.)$/;

const BY_LETTER: Record<string, string> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  F: 'end',
  H: 'home',
  M: 'enter',
  Z: 'shift+tab',
};
const BY_NUMBER: Record<string, string> = {
  1: 'home',
  3: 'delete',
  4: 'end',
  5: 'pageUp',
  6: 'pageDown',
  7: 'home',
  8: 'end',
};
const MODIFIERS: Record<string, string> = { 3: 'alt+', 5: 'ctrl+' };
const BY_CHARACTER: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  [ESCAPE]: 'escape',
};

function nameCharacter(character: string): string {
  const control = `ctrl+${String.fromCharCode(character.charCodeAt(0) + 0x60)}`;
  return BY_CHARACTER[character] ?? (character < ' ' ? control : character);
}

/** Nothing for a key that the console has no name for, such as F5. */
function nameKey(sent: string): string[] {
  if (sent === ESCAPE || !sent.startsWith(ESCAPE)) return [nameCharacter(sent)];
  const rest = sent.slice(1);
  if (isCharacter(rest)) return [`alt+${nameCharacter(rest)}`];
  const [, number = '', modifier = '', last = ''] = SEQUENCE.exec(rest) ?? [];
  const name = last === '~' ? BY_NUMBER[number] : BY_LETTER[last];
  return name ? [(MODIFIERS[modifier] ?? '') + name] : [];
}

const nameKeys = (input: string): string[] => (input.match(ONE_KEY) ?? []).flatMap(nameKey);

/**
 * Names what a terminal sends. Over a slow link several keys arrive as one input, and a paste as
 * several. Ink's own reader knows neither, and takes Delete for Backspace.
 */
export class KeyReader {
  private pasting: string | undefined;

  read(input: string): Press[] {
    if (this.pasting === undefined) {
      const start = input.indexOf(PASTE_START);
      if (start < 0) return nameKeys(input);
      this.pasting = '';
      const rest = input.slice(start + PASTE_START.length);
      return [...nameKeys(input.slice(0, start)), ...this.read(rest)];
    }
    const text = this.pasting + input;
    const end = text.indexOf(PASTE_END, this.pasting.length - PASTE_END.length);
    this.pasting = end < 0 ? text : undefined;
    if (end < 0) return [];
    const pasted = text.slice(0, end).replaceAll(/\r\n?/g, '\n');
    return [{ pasted }, ...this.read(text.slice(end + PASTE_END.length))];
  }
}

export const isCharacter = (press: Press): boolean =>
  typeof press === 'string' && /^.$/su.test(press);
