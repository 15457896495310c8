// What a terminal would obey or hide: control characters, direction overrides, invisible breaks,
// and the tag characters that spell unseen text anywhere but in a flag.
const UNPRINTABLE =
  /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\ufeff]|(?<!\u{1f3f4}[\u{e0061}-\u{e007a}]{0,5})[\u{e0000}-\u{e007f}]/gu;
const NAMED: Record<string, string> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

const hex = (unit: string, digits: number): string =>
  unit.charCodeAt(0).toString(16).padStart(digits, '0');

/** As JSON spells it. */
export const escaped = (text: string): string =>
  text.replace(/./gs, (unit) => `\\u${hex(unit, 4)}`);

/** One line that shows every character of the text and obeys none. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (found) => NAMED[found] ?? (found <= '\xff' ? `\\x${hex(found, 2)}` : escaped(found)),
  );
}

/** As `printable`, for text whose lines and tabs are its own layout. */
export function printableLines(text: string): string {
  return text.replace(/[^\t\n]+/g, (part, at: number) =>
    printable(text[at + part.length] === '\n' ? part.replace(/\r$/, '') : part),
  );
}

/** The same JSON value, with the characters escaped that JSON allows and a terminal obeys. */
export function printableJson(json: string): string {
  return json.replace(UNPRINTABLE, (found) => (NAMED[found] ? found : escaped(found)));
}
