import { MAX_QUERY_LENGTH } from '../api/endpoint';
import { addressRange } from './address-range';
import { rangeTerm, type Subject, valueTerm } from './field-term';
import { isAny, literalOf } from './pattern';
import type { Comparison, Predicate } from './predicate';
import { QueryError } from './query-error';
import { type Literal, Scanner } from './scanner';
import { type QueryFields, typeOfField } from './translate';

export const MAX_QUERY_DEPTH = 32;
export const MAX_QUERY_TERMS = 500;

export interface QueryOptions {
  fields: QueryFields;
  /** Refuses a field that is not in `fields`. */
  strict?: boolean;
  /** What `now-1h` counts back from. */
  now?: Date;
}

const keyword = (word: string): RegExp => new RegExp(`(?:${word})(?![^\\s()"|])`, 'iy');
const AND = keyword('and');
const OR = keyword('or');
const NOT = keyword('not');
const JOINER = keyword('and|or');
const FOREIGN_OPERATOR = /(?:&&|==?|!=?)(?![^\s("])|\|\|/y;
const COMPARISON = /[<>]=?/y;
const COLON = /:(?!:[\da-f])/iy;
const OPEN = /\(/y;
const CLOSE = /\)/y;
const PIPE = /\|(?!\|)/y;
const END = /$/y;
const CLAUSE_END = /\)|\|(?!\|)|$/y;
const WORD = /[^\s()"<>|]+/y;
const NEXT = /[^\s()"<>|]+|[^]/y;

const FIELD_START = /^(?!\d[\da-f]{3}:)\d*[\p{L}_@$#*][^:/=?]*:/iu;
const URL_OR_DRIVE = /^(?:[a-z][a-z\d+.-]*:\/\/|[a-z]:\\)/i;
const HEX_GROUPS = /^(?:[\da-f]{2}(?::[\da-f]{2}){5,}|[\da-f]{4}:[\da-f]{0,4}:[\da-f:]*\*)$/i;

/** Whether the colons of a word are its own, as in an address, a URL or a time. */
function ownsItsColons(word: string): boolean {
  if (!word.includes(':')) return false;
  if (!FIELD_START.test(word)) return true;
  return URL_OR_DRIVE.test(word) || HEX_GROUPS.test(word) || addressRange(word) !== undefined;
}

class Parser {
  private readonly scanner: Scanner;
  private depth = 0;
  private terms = 0;

  constructor(
    text: string,
    private readonly options: Required<QueryOptions>,
  ) {
    this.scanner = new Scanner(text);
  }

  query(): Predicate {
    if (this.sees(END)) return { kind: 'all' };
    const predicate = this.or(undefined);
    if (this.sees(CLOSE)) throw this.error('This ")" closes nothing');
    if (!this.sees(END)) throw this.unexpected('the end of the query');
    return predicate;
  }

  /** Inside `field:( )` there is a subject, and the terms are its values. */
  private or(subject: Subject | undefined): Predicate {
    const first = this.and(subject);
    const of = [first];
    while (this.scanner.take(OR)) of.push(this.and(subject));
    return of.length > 1 ? { kind: 'or', of } : first;
  }

  private and(subject: Subject | undefined): Predicate {
    const first = this.operand(subject);
    const of = [first];
    while (!this.sees(OR) && !this.sees(CLAUSE_END)) {
      this.scanner.take(AND);
      of.push(this.operand(subject));
    }
    return of.length > 1 ? { kind: 'and', of } : first;
  }

  private operand(subject: Subject | undefined): Predicate {
    if (this.sees(OPEN)) return this.group(subject);
    if (this.sees(NOT)) return this.nested(NOT, () => ({ kind: 'not', of: this.operand(subject) }));
    const foreign = this.scanner.peek(FOREIGN_OPERATOR);
    if (foreign) {
      throw this.error(`"${foreign}" is not an operator. Use field:value, and, or, not`);
    }
    return subject ? this.fieldValue(subject) : this.term();
  }

  private group(subject: Subject | undefined): Predicate {
    const opening = this.scanner.position;
    const predicate = this.nested(OPEN, () => this.or(subject));
    if (this.scanner.take(CLOSE)) return predicate;
    throw this.sees(END)
      ? new QueryError('This "(" is never closed', opening)
      : this.unexpected('")"');
  }

  private nested(opener: RegExp, parse: () => Predicate): Predicate {
    if (++this.depth > MAX_QUERY_DEPTH) {
      throw this.error(`A query may nest at most ${MAX_QUERY_DEPTH} levels deep`);
    }
    this.scanner.take(opener);
    const predicate = parse();
    this.depth--;
    return predicate;
  }

  private term(): Predicate {
    const subject = this.subject();
    if (!subject) {
      const { pattern, text } = this.value('a search term');
      return !text || pattern.every(isAny) ? { kind: 'all' } : { kind: 'anywhere', pattern };
    }
    if (!this.sees(COMPARISON)) this.scanner.take(/:/y);
    return this.sees(OPEN) ? this.group(subject) : this.fieldValue(subject);
  }

  /** Reads a field's name if one comes next, and otherwise nothing. */
  private subject(): Subject | undefined {
    const { fields, strict, now } = this.options;
    const word = this.scanner.peek(WORD) ?? '';
    const start = this.scanner.position;
    const name = this.sees(JOINER) ? undefined : this.scanner.literal('field');
    const type = name && typeOfField(fields, name.text);
    const attached = word.includes(':') && this.scanner.position < start + word.length;
    const followed = attached || this.sees(COLON) || this.sees(COMPARISON);
    if (!name || !followed || (!type && ownsItsColons(word))) {
      this.scanner.position = start;
      return undefined;
    }
    if (literalOf(name.pattern) === undefined) {
      throw new QueryError('The name of a field cannot have a wildcard', start);
    }
    if (strict && !type) {
      const known = Object.keys(fields).join(', ');
      throw new QueryError(`There is no field "${name.text}". The fields are: ${known}`, start);
    }
    return { field: name.text, type, now };
  }

  private fieldValue(subject: Subject): Predicate {
    const operator = this.scanner.take(COMPARISON) as Comparison | undefined;
    const expected = `a value for ${subject.field}`;
    if (this.sees(NOT)) throw this.unexpected(expected);
    const value = this.value(expected);
    return operator ? rangeTerm(subject, operator, value) : valueTerm(subject, value);
  }

  private value(expected: string): Literal {
    const value = this.sees(JOINER) ? undefined : this.scanner.literal('value');
    if (!value) throw this.unexpected(expected);
    if (++this.terms > MAX_QUERY_TERMS) {
      throw new QueryError(`A query may have at most ${MAX_QUERY_TERMS} terms`, value.position);
    }
    return value;
  }

  private sees(expected: RegExp): boolean {
    return this.scanner.peek(expected) !== undefined;
  }

  private unexpected(expected: string): QueryError {
    if (this.sees(PIPE)) {
      return this.error('Pipes are not supported. To search for "|", put it in quotation marks');
    }
    const found = this.scanner.peek(NEXT);
    return this.error(`Expected ${expected}, but ${found ? `found "${found}"` : 'the query ends'}`);
  }

  private error(message: string): QueryError {
    return new QueryError(message, this.scanner.skipSpace());
  }
}

/** Reads a query in the spelling of KQL, or throws a `QueryError`. An empty query is everything. */
export function parseQuery(text: string, options: QueryOptions): Predicate {
  if (text.length > MAX_QUERY_LENGTH) {
    const message = `A query may be at most ${MAX_QUERY_LENGTH} characters long`;
    throw new QueryError(message, MAX_QUERY_LENGTH);
  }
  const { fields, strict = false, now = new Date() } = options;
  return new Parser(text, { fields, strict, now }).query();
}
