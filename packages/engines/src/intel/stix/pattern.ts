const MAX_PATTERN_LENGTH = 1_000_000;
const MAX_NESTING = 40;

const QUOTED = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'`;
const PATH = String.raw`[a-z][\w-]*:(?:[\w.-]|${QUOTED}|\[(?:\*|-?\d+)\])+`;
const TOKEN = new RegExp(
  String.raw`\s*(?:/\*.*?\*/|(${PATH}|[bht]?${QUOTED}|[\w.+-]+|[!<>]=|<>|==|[=<>()[\],]))`,
  'gisy',
);
const OPERATORS = new Set('= == != <> < <= > >= IN LIKE MATCHES ISSUBSET ISSUPERSET'.split(' '));
const LITERAL = /^(?:[bht]?'|[+-]?[\d.]+$|true$|false$)/i;
// Each with the number of words that follow it.
const QUALIFIERS = new Map([
  ['WITHIN', 2],
  ['REPEATS', 2],
  ['START', 3],
]);
// From the loosest to the tightest.
const JOINS = ['FOLLOWEDBY', 'OR', 'AND'] as const;

export interface Comparison {
  /** In lower case, without quotes or indexes: `file:hashes.sha-256`. */
  path: string;
  /** With `NOT ` before it, if it is negated. */
  operator: string;
  values: string[];
}

export type Pattern = Comparison | { join: (typeof JOINS)[number]; parts: Pattern[] };

export class BadPattern extends Error {}

function tokensOf(pattern: string): string[] {
  if (pattern.length > MAX_PATTERN_LENGTH) throw new BadPattern('it is too long');
  const tokens: string[] = [];
  let end = 0;
  for (const [whole, token] of pattern.matchAll(TOKEN)) {
    end += whole.length;
    if (token) tokens.push(token);
  }
  if (pattern.slice(end).trim()) throw new BadPattern(`stray text at character ${end + 1}`);
  return tokens;
}

class Parser {
  private at = 0;

  constructor(private readonly tokens: string[]) {}

  whole(): Pattern {
    const pattern = this.joined(0, 0);
    if (this.at !== this.tokens.length) throw this.expected('its end');
    return pattern;
  }

  private joined(level: number, depth: number): Pattern {
    const join = JOINS[level];
    if (!join) return this.term(depth);
    const first = this.joined(level + 1, depth);
    const parts = [first];
    while (this.take(join)) parts.push(this.joined(level + 1, depth));
    return parts.length > 1 ? { join, parts } : first;
  }

  private term(depth: number): Pattern {
    if (depth > MAX_NESTING) throw new BadPattern('it is nested too deeply');
    const closer = (this.take('[') && ']') || (this.take('(') && ')');
    if (!closer) return this.comparison();
    const inner = this.joined(0, depth + 1);
    if (!this.take(closer)) throw this.expected(closer);
    for (let words; (words = QUALIFIERS.get(this.word()));) this.at += 1 + words;
    return inner;
  }

  private comparison(): Comparison {
    const before = this.take('NOT') ? 'NOT ' : '';
    if (this.take('EXISTS')) return { path: this.path(), operator: 'EXISTS', values: [] };
    const path = this.path();
    const negation = this.take('NOT') ? 'NOT ' : before;
    const operator = this.word();
    if (!OPERATORS.has(operator)) throw this.expected('an operator');
    this.at += 1;
    return { path, operator: negation + operator.replace('==', '='), values: this.literals() };
  }

  private path(): string {
    return this.next(/^[\w-]+:/, 'an object path')
      .replace(/'|\[[^[\]]*\]/g, '')
      .toLowerCase();
  }

  private literals(): string[] {
    if (!this.take('(')) return [this.literal()];
    const values: string[] = [];
    while (!this.take(')')) {
      if (values.length > 0 && !this.take(',')) throw this.expected(')');
      values.push(this.literal());
    }
    return values;
  }

  private literal(): string {
    const token = this.next(LITERAL, 'a value');
    if (!token.endsWith("'")) return token;
    return token.slice(token.indexOf("'") + 1, -1).replace(/\\(['\\])/g, '$1');
  }

  private next(shape: RegExp, what: string): string {
    const token = this.tokens[this.at] ?? '';
    if (!shape.test(token)) throw this.expected(what);
    this.at += 1;
    return token;
  }

  private word(): string {
    return this.tokens[this.at]?.toUpperCase() ?? '';
  }

  private take(word: string): boolean {
    const isNext = this.word() === word;
    if (isNext) this.at += 1;
    return isNext;
  }

  private expected(what: string): BadPattern {
    return new BadPattern(`expected ${what}`);
  }
}

/** Reads STIX's pattern language. Qualifiers of time and repetition are passed over. */
export function parsePattern(pattern: string): Pattern {
  return new Parser(tokensOf(pattern)).whole();
}
