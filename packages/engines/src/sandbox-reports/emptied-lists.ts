import type { ByteSource } from '../text/bytes';

const codeOf = (character: string): number => character.charCodeAt(0);
const QUOTE = codeOf('"');
const BACKSLASH = codeOf('\\');
const COLON = codeOf(':');
const SPACE = codeOf(' ');
const OPEN = codeOf('[');
const CLOSE = codeOf(']');
const LONGEST_KEY = 32;

/** JSON as it streams by, with nothing left in the arrays under these keys. */
export async function* withListsEmptied(
  source: ByteSource,
  keys: ReadonlySet<string>,
): AsyncGenerator<Uint8Array> {
  let [isInString, isEscaped] = [false, false];
  /** The last string, while only a colon or white space has followed it. */
  let key = '';
  /** Of the arrays that are open within the one that is being emptied, itself included. */
  let depth = 0;
  for await (const chunk of source) {
    let keptFrom = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0;
      if (isInString) {
        isInString = isEscaped || byte !== QUOTE;
        isEscaped = !isEscaped && byte === BACKSLASH;
        if (isInString && depth === 0 && key.length < LONGEST_KEY) key += String.fromCharCode(byte);
      } else if (byte === QUOTE) {
        [isInString, key] = [true, ''];
      } else if (depth > 0) {
        depth += Number(byte === OPEN) - Number(byte === CLOSE);
        if (depth === 0) keptFrom = at;
      } else if (byte !== COLON && byte > SPACE) {
        if (byte === OPEN && keys.has(key)) {
          depth = 1;
          yield chunk.subarray(keptFrom, at + 1);
        }
        key = '';
      }
    }
    if (depth === 0) yield chunk.subarray(keptFrom);
  }
}
