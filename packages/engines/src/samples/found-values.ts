import type { FoundValue } from '@parapet/core';
import { doubtOf } from '../intel/prose/doubts';
import { mentionsIn, type Mention } from '../intel/prose/mentions';
import { stringsIn } from './strings';

/** The names of the lists that hold a value, or a value that covers it. */
export type ListedBy = (value: string) => string[];

// Most strings are symbols and messages, and this spares them the full search.
const MAY_HOLD_VALUE =
  /[a-z\d]\.[a-z\d]|:\/\/|\[\.\]|:[\da-f]{0,4}:[\da-f]{0,4}:|[\da-f]::\d|[a-z\d]{26}/i;
const CONTEXT_LENGTH = 20;
const HASH = /^(?:md5|sha1|sha256|ja3|ja4)$/;
// Machine code is full of such as `x.gg`, and debugging data of such as `main.cc`.
const CHANCE_NAME = /^(?:.{1,3}\.[a-z]{2}|.*\.(?:cc|in|am|ac|mo|mm|la|sc|gs|gl|name|id))$/;
const COMMON_ENDING = /\.(?:com|net|org|biz|xyz|top|onion|[a-z]{2})$/;

function isNoise(mention: Mention, text: string): boolean {
  const { type, value, written, column } = mention;
  if (HASH.test(type) || (type === 'domain' && CHANCE_NAME.test(value))) return true;
  if (type === 'url' || type === 'email') return false;
  const end = column + written.length;
  // The name of a section, a call or a member.
  const isCode = text[column - 1] === '.' || text[end] === '(' || /^(?:this|self)\./.test(value);
  if (type === 'domain' && isCode && text[column - 2] !== '*') return true;
  const doubt = doubtOf(mention, {
    before: text.slice(Math.max(0, column - CONTEXT_LENGTH), column),
    after: text.slice(end, end + CONTEXT_LENGTH),
    standsAlone: !value.endsWith('.0'),
    underReferences: false,
    textDefangs: false,
  });
  return doubt !== undefined && doubt !== 'may be only a reference';
}

/** The indicators and wallet addresses in one file, each once. */
export class FoundValues {
  /** Some were left out for the limit. */
  overflowed = false;
  private readonly found = new Map<string, FoundValue>();

  constructor(
    private readonly limit: number,
    private readonly listedBy: ListedBy = () => [],
  ) {}

  /** A bare name with a rare ending is most often a setting, such as `user.email`, so those are last. */
  get all(): FoundValue[] {
    const doubt = ({ type, value }: FoundValue): number =>
      Number(type === 'domain' && !COMMON_ENDING.test(value));
    return [...this.found.values()].sort((a, b) => doubt(a) - doubt(b));
  }

  searchBytes(bytes: Buffer): void {
    for (const { offset, encoding, text } of stringsIn(bytes)) {
      const width = encoding === 'ascii' ? 1 : 2;
      for (const found of this.newIn(text, true))
        Object.assign(found.value, { offset: offset + found.column * width, encoding });
    }
  }

  /** For decoded text, which has no offset, and often repeats what the bytes showed. */
  searchText(text: string): void {
    for (const line of text.split('\n')) this.newIn(line, false);
  }

  private newIn(text: string, countsAgain: boolean): { value: FoundValue; column: number }[] {
    if (!MAY_HOLD_VALUE.test(text)) return [];
    return mentionsIn(text).flatMap((mention) => {
      const known = this.found.get(mention.value);
      if (known) {
        if (countsAgain || known.offset === null) known.count += 1;
        return [];
      }
      // A text that names a listed hash is not that file.
      const listedBy = HASH.test(mention.type) ? [] : this.listedBy(mention.value);
      if (listedBy.length === 0 && !this.admits(mention, text)) return [];
      const value: FoundValue = {
        type: mention.type,
        value: mention.value,
        offset: null,
        encoding: null,
        count: 1,
        listedBy,
        events: null,
      };
      this.found.set(mention.value, value);
      return { value, column: mention.column };
    });
  }

  private admits(mention: Mention, text: string): boolean {
    if (isNoise(mention, text)) return false;
    this.overflowed ||= this.found.size >= this.limit;
    return !this.overflowed;
  }
}
