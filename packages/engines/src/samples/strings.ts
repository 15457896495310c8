import type { STRING_ENCODINGS } from '@parapet/core';

const SHORTEST = 4;
const LONGEST_SHOWN = 1000;

export interface FoundString {
  offset: number;
  encoding: (typeof STRING_ENCODINGS)[number];
  text: string;
}

const isPrintable = (byte: number): boolean => (byte >= 0x20 && byte < 0x7f) || byte === 0x09;

function* asciiStrings(bytes: Buffer): Generator<FoundString, undefined> {
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    while (end < bytes.length && isPrintable(bytes[end] ?? 0)) end += 1;
    if (end - start >= SHORTEST)
      yield { offset: start, encoding: 'ascii', text: bytes.toString('latin1', start, end) };
  }
}

function* wideStrings(bytes: Buffer): Generator<FoundString, undefined> {
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    while (end + 1 < bytes.length && bytes[end + 1] === 0 && isPrintable(bytes[end] ?? 0)) end += 2;
    if (end - start >= 2 * SHORTEST)
      yield { offset: start, encoding: 'utf-16', text: bytes.toString('utf16le', start, end) };
  }
}

/** Runs of printable characters, in ASCII and in UTF-16, by offset. */
export function* stringsIn(bytes: Buffer): Generator<FoundString> {
  const wide = wideStrings(bytes);
  let next = wide.next().value;
  for (const ascii of asciiStrings(bytes)) {
    for (; next && next.offset < ascii.offset; next = wide.next().value) yield next;
    yield ascii;
  }
  for (; next; next = wide.next().value) yield next;
}

/** The first strings that hold `contains`, in any case. A long one is cut around the place. */
export function stringsOf(
  bytes: Buffer,
  { contains = '', limit }: { contains?: string; limit: number },
): { total: number; strings: FoundString[] } {
  const sought = contains.toLowerCase();
  const strings: FoundString[] = [];
  let total = 0;
  for (const { offset, encoding, text } of stringsIn(bytes)) {
    const at = sought ? text.toLowerCase().indexOf(sought) : 0;
    if (at < 0 || ++total > limit) continue;
    const from = at + sought.length > LONGEST_SHOWN ? at : 0;
    strings.push({
      offset: offset + from * (encoding === 'ascii' ? 1 : 2),
      encoding,
      text: text.slice(from, from + LONGEST_SHOWN),
    });
  }
  return { total, strings };
}
