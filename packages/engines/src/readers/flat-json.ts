import type { FieldValue } from '@parapet/core';
import type { EventFields } from './reader';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
type Scalar = Exclude<FieldValue, unknown[]>;

const MAX_DEPTH = 100;
const MAX_NAME_LENGTH = 1024;
const MAX_REMEMBERED_NAMES = 10_000;

// A string that never closes runs to the end, so that a damaged line is searched only once.
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;
const STRING_OR_NUMBER = new RegExp(String.raw`${STRING}|-?\d[\d.eE+-]*`, 'g');
const STRING_OR_NON_NUMBER = new RegExp(`${STRING}|NaN|-?Infinity`, 'g');
const STRING_OR_SPACE = new RegExp(String.raw`(${STRING})|\s+`, 'g');

/** The message completes "Line 7 was skipped: ...". */
export class UnreadableJson extends Error {}

/** A dotted name. Remembering names saves making and hashing the same string for every record. */
interface Name {
  text: string;
  children: Map<string, Name> | undefined;
}

export function withoutSpacing(json: string): string {
  return json.replace(STRING_OR_SPACE, '$1');
}

/** Assigning to `__proto__` would not make a field. */
export function fieldNamed(name: string): string {
  return name === '__proto__' ? 'record.__proto__' : name;
}

function isInexact(value: Json | undefined): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function quoteInexactNumbers(text: string): string {
  return text.replace(STRING_OR_NUMBER, (token) => {
    const lost = /^-?\d+$/.test(token) ? isInexact(Number(token)) : Math.abs(+token) === Infinity;
    return lost ? `"${token}"` : token;
  });
}

function parse(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Gives integers too large for a number as strings, and undefined for what is not JSON. */
export function parseExactly(text: string): Json | undefined {
  return parse(quoteInexactNumbers(text));
}

/** Python's json module writes these, though JSON has no such values. */
function quoteNonNumbers(text: string): string {
  return text.replace(STRING_OR_NON_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`));
}

function asObject(value: Json | undefined): JsonObject {
  if (value === undefined) throw new UnreadableJson('it is not valid JSON');
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw new UnreadableJson('it is JSON, but not an object');
}

function isFlatAndExact(record: JsonObject): boolean {
  for (const key in record) {
    const value = record[key];
    if (typeof value === 'object' ? value !== null : isInexact(value)) return false;
  }
  return true;
}

/** Gives nested fields dotted names, and integers too large for a number as strings. */
export class JsonFlattener {
  /** Whether the last text was flat already, and parsed to just what it says. */
  wasFlat = false;
  /** The last text, as it was parsed. */
  nested: JsonObject = {};
  private readonly root: Name = { text: '', children: undefined };
  private remembered = 0;
  private metInexact = false;

  flatten(line: string): EventFields {
    const strict = parse(line);
    const text = strict === undefined ? quoteNonNumbers(line) : line;
    const record = asObject(text === line ? strict : parse(text));
    this.nested = record;
    this.wasFlat = text === line && isFlatAndExact(record);
    if (this.wasFlat) return record as EventFields;
    this.metInexact = false;
    const fields = this.fieldsOf(record);
    if (!this.metInexact) return fields;
    this.nested = asObject(parse(quoteInexactNumbers(text)));
    return this.fieldsOf(this.nested);
  }

  fieldsOf(record: JsonObject): EventFields {
    const fields: EventFields = {};
    this.visit(record, this.root, fields, 0, false);
    return fields;
  }

  private visit(
    value: Json,
    name: Name,
    fields: EventFields,
    depth: number,
    listed: boolean,
  ): void {
    if (typeof value !== 'object' || value === null) return this.put(value, name, fields, listed);
    if (depth >= MAX_DEPTH) throw new UnreadableJson(`it nests deeper than ${MAX_DEPTH} levels`);
    if (!Array.isArray(value)) {
      for (const key in value) {
        this.visit(value[key] ?? null, this.child(name, key), fields, depth + 1, listed);
      }
    } else if (value.length > 0) {
      for (const item of value) this.visit(item, name, fields, depth + 1, true);
    } else if (!Object.hasOwn(fields, name.text)) {
      fields[name.text] = [];
    }
  }

  /** Values that come to share a name, as those of a list of objects do, become a list. */
  private put(value: Scalar, { text }: Name, fields: EventFields, listed: boolean): void {
    if (isInexact(value)) this.metInexact = true;
    const earlier = Object.hasOwn(fields, text) ? fields[text] : undefined;
    if (earlier === undefined) fields[text] = listed ? [value] : value;
    else if (Array.isArray(earlier)) earlier.push(value);
    else fields[text] = [earlier, value];
  }

  private child(parent: Name, key: string): Name {
    const known = parent.children?.get(key);
    if (known) return known;
    const dotted = parent === this.root ? key : `${parent.text}.${key}`;
    if (dotted.length > MAX_NAME_LENGTH) {
      throw new UnreadableJson(`a field's name is longer than ${MAX_NAME_LENGTH} characters`);
    }
    const name = { text: fieldNamed(dotted), children: undefined };
    if (this.remembered++ < MAX_REMEMBERED_NAMES) (parent.children ??= new Map()).set(key, name);
    return name;
  }
}
