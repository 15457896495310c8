import { isUtf8 } from 'node:buffer';
import { peek, type ByteSource } from './bytes';

const SNIFFED_BYTES = 512;

export function utf16Order(head: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  // With no byte order mark, mostly Latin text gives itself away by a zero in every other byte.
  let little = 0;
  let big = 0;
  for (let at = 0; at + 1 < head.length; at += 2) {
    if (head[at] !== 0 && head[at + 1] === 0) little += 1;
    if (head[at] === 0 && head[at + 1] !== 0) big += 1;
  }
  if (little > head.length / 4) return 'utf-16le';
  return big > head.length / 4 ? 'utf-16be' : undefined;
}

/** Turns UTF-16 into UTF-8, and passes anything else through. */
export async function* narrowUtf16(source: ByteSource): AsyncGenerator<Uint8Array> {
  const { head, whole } = await peek(source, SNIFFED_BYTES);
  const order = utf16Order(head);
  if (!order) return yield* whole;
  const decoder = new TextDecoder(order);
  for await (const chunk of whole) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

// What Windows puts at 0x80 to 0x9F, where Latin-1 has control codes. Some releases of Node
// decode "windows-1252" as plain Latin-1.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function decodeLine(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252.charAt(code.charCodeAt(0) - 0x80));
}

/** Each line is UTF-8 if it can be and Latin-1 if not, so one odd line changes no other. */
export function decodeLines(bytes: Buffer, newline: string): string[] {
  if (isUtf8(bytes)) return bytes.toString().split(newline);
  return bytes
    .toString('latin1')
    .split(newline)
    .map((line) => decodeLine(Buffer.from(line, 'latin1')));
}

/** All of a text that is in memory, without its byte order mark. */
export function decodeText(bytes: Buffer): string {
  const order = utf16Order(bytes.subarray(0, SNIFFED_BYTES));
  const text = order ? new TextDecoder(order).decode(bytes) : decodeLines(bytes, '\n').join('\n');
  return text.replace(/^\uFEFF/, '');
}
