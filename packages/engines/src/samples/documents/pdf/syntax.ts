import { DamagedFile } from '../../../text/read-report';

const MAX_DEPTH = 100;

export class Ref {
  constructor(readonly id: number) {}
}
export type Dictionary = Map<string, Value>;
/** A name is a string without its slash; a PDF string is a Buffer. */
export type Value = null | boolean | number | string | Buffer | Ref | Value[] | Dictionary;

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const SPACE = /[\0\t\n\f\r ]+|%[^\r\n]*/y;
const REFERENCE = /(\d{1,10})\s{1,9}\d{1,5}\s{1,9}R\b/y;
const WORD = /\/?[^\0\t\n\f\r ()<>[\]{}/%]*/y;
const HEX = /<([^<>]*)>/y;

/** Reads values from a PDF held as Latin-1 text. */
export class Syntax {
  constructor(
    private readonly source: string,
    public at = 0,
  ) {}

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** Passes over space, and over this text if it comes next. */
  skips(text: string): boolean {
    while (this.take(SPACE));
    const isNext = this.source.startsWith(text, this.at);
    if (isNext) this.at += text.length;
    return isNext;
  }

  value(depth = 0): Value {
    if (depth > MAX_DEPTH) throw new DamagedFile('It is nested too deeply.');
    if (this.skips('<<')) {
      const dictionary: Dictionary = new Map();
      while (!this.skips('>>')) {
        const key = this.value(depth + 1);
        if (typeof key !== 'string') continue;
        if (this.skips('>>')) break;
        dictionary.set(key, this.value(depth + 1));
      }
      return dictionary;
    }
    if (this.skips('[')) {
      const list: Value[] = [];
      while (!this.skips(']')) list.push(this.value(depth + 1));
      return list;
    }
    if (this.skips('(')) return this.literal();
    const digits = this.take(HEX)?.[1]?.replace(/[^\da-f]/gi, '');
    if (digits !== undefined) return Buffer.from(`${digits}0`, 'hex');
    const reference = this.take(REFERENCE);
    return reference ? new Ref(Number(reference[1])) : this.word(depth);
  }

  private word(depth: number): Value {
    const word = this.take(WORD)?.[0] ?? '';
    if (this.at >= this.source.length && !word) throw new DamagedFile('It is cut short.');
    if (word === 'endobj' && depth > 0) throw new DamagedFile('It never closes.');
    if (word.startsWith('/'))
      return word
        .slice(1)
        .replace(/#([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    if (!word) this.at += 1;
    if (word === 'true' || word === 'false') return word === 'true';
    return word && Number.isFinite(Number(word)) ? Number(word) : null;
  }

  private literal(): Buffer {
    const start = this.at;
    for (let open = 1; open > 0; this.at++) {
      const character = this.source[this.at];
      if (character === undefined) throw new DamagedFile('A string in it never closes.');
      if (character === '\\') this.at++;
      if (character === '(') open++;
      if (character === ')') open--;
    }
    const text = this.source
      .slice(start, this.at - 1)
      .replace(/\\(?:([0-7]{1,3})|\r\n?|\n|([^]))/g, (_, octal?: string, other: string = '') =>
        octal ? String.fromCharCode(parseInt(octal, 8)) : (ESCAPES[other] ?? other),
      );
    return Buffer.from(text, 'latin1');
  }
}

export const listOf = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

/** The dictionaries written out inside a value, itself included. */
export function* dictionariesIn(value: Value): Generator<Dictionary> {
  if (value instanceof Map) yield value;
  if (value instanceof Map || Array.isArray(value))
    for (const inner of value.values()) yield* dictionariesIn(inner);
}
