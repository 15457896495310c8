// What a terminal would obey or hide: control characters, direction overrides, invisible breaks.
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\ufeff]/gu;
const NAMED: Record<string, string> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

const hex = (character: string, digits: number): string =>
  character.charCodeAt(0).toString(16).padStart(digits, '0');

/** One line that shows every character of the text and obeys none. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (found) => NAMED[found] ?? (found <= '\xff' ? `\\x${hex(found, 2)}` : `\\u${hex(found, 4)}`),
  );
}

/** The same JSON value, with the characters escaped that JSON allows and a terminal obeys. */
export function printableJson(json: string): string {
  return json.replace(UNPRINTABLE, (found) => (NAMED[found] ? found : `\\u${hex(found, 4)}`));
}
