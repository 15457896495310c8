import type { Key as InkKey } from 'ink';

const NAMED_BY_INK: [keyof InkKey, string][] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pageUp'],
  ['pageDown', 'pageDown'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['escape', 'escape'],
  ['tab', 'tab'],
  ['backspace', 'backspace'],
  // What most terminals send for Backspace, Ink calls Delete.
  ['delete', 'backspace'],
];

const NAMED_CHARACTERS: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
};

function nameCharacter(character: string): string {
  const control = `ctrl+${String.fromCharCode(character.charCodeAt(0) + 0x60)}`;
  return NAMED_CHARACTERS[character] ?? (character < ' ' ? control : character);
}

/** In the key table's names. Over a slow link, or pasted, several keys arrive as one input. */
export function keyPresses(input: string, key: InkKey): string[] {
  if (key.tab && key.shift) return ['shift+tab'];
  const named = NAMED_BY_INK.find(([flag]) => key[flag]);
  if (named) return [named[1]];
  if (key.ctrl) return [`ctrl+${input}`];
  // Escape and the next key, when they arrive together, look like Alt and that key.
  return [...(key.meta ? ['escape'] : []), ...Array.from(input, nameCharacter)];
}

export const isCharacter = (press: string): boolean => /^.$/su.test(press);
