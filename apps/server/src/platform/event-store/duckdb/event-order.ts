import { EVENT_FIELDS } from '@parapet/core';
import { z } from 'zod';
import { decodeCursor, encodeCursor } from '../../database/cursor';
import type { EventSearch } from '../event-search';
import { isCatalogued } from './event-condition';
import { ownValuesSql } from './own-values';
import { addressColumn, column, sqlType } from './schema';
import { type Bind, doubleSql, foldedSql } from './value-sql';

/** Text sorts by its beginning, so that a cursor stays short. */
const SORTED_CHARACTERS = 200;

interface SortKey {
  sql: string;
  type: string;
}

const TIME_KEY = { sql: column('@timestamp'), type: 'TIMESTAMP' };

/** Unique together, which keeps pages from overlapping or leaving gaps. */
const TIE_BREAKS: SortKey[] = [
  TIME_KEY,
  { sql: 'stream', type: 'VARCHAR' },
  { sql: 'position', type: 'BIGINT' },
  { sql: 'batch', type: 'VARCHAR' },
];

const textKey = (text: string): SortKey => ({
  sql: foldedSql(`left(${text}, ${SORTED_CHARACTERS})`),
  type: 'VARCHAR',
});

function fieldKeys(field: string, bind: Bind): SortKey[] {
  if (field === '@timestamp') return [];
  if (!isCatalogued(field)) {
    const first = `(${ownValuesSql(field, bind)})[1]`;
    return [{ sql: doubleSql(first), type: 'DOUBLE' }, textKey(first)];
  }
  if (EVENT_FIELDS[field] === 'ip') return [{ sql: addressColumn(field), type: 'UHUGEINT' }];
  const type = sqlType(field);
  return [type === 'VARCHAR' ? textKey(column(field)) : { sql: column(field), type }];
}

/** The order of a search, and the cursors that mark a place in it. */
export class EventOrder {
  private readonly keys: SortKey[];
  private readonly name: string;

  constructor(
    private readonly sort: EventSearch['sort'],
    private readonly bind: Bind,
  ) {
    this.keys = [...fieldKeys(sort.field, bind), ...TIE_BREAKS];
    this.name = `${sort.descending ? '-' : '+'}${sort.field}`;
  }

  /** Selects the keys, under the names that the other parts use. */
  get selection(): string {
    return this.keys.map(({ sql }, index) => `${sql} AS key${index}`).join(', ');
  }

  get orderBy(): string {
    const direction = this.sort.descending ? 'DESC' : 'ASC';
    return this.keys.map((_, index) => `key${index} ${direction} NULLS LAST`).join(', ');
  }

  /** The keys as a list of texts, for `cursorAt`. */
  get place(): string {
    return `[${this.keys.map((_, index) => `key${index}::VARCHAR`).join(', ')}]`;
  }

  cursorAt(place: unknown): string {
    return encodeCursor([this.name, place]);
  }

  /** A condition on the selected keys: the rows that come after the cursor. */
  after(cursor: string): string {
    const place = z.array(z.string().nullable()).length(this.keys.length);
    const [, values] = decodeCursor(z.tuple([z.literal(this.name), place]), cursor);
    return this.keys.reduceRight((later, { type }, index) => {
      const [key, value] = [`key${index}`, values[index]];
      if (typeof value !== 'string') return `(${key} IS NULL AND ${later})`;
      const bound = `TRY_CAST(${this.bind(value)} AS ${type})`;
      const beyond = `${key} ${this.sort.descending ? '<' : '>'} ${bound}`;
      return `(${beyond} OR ${key} IS NULL OR (${key} = ${bound} AND ${later}))`;
    }, 'FALSE');
  }
}
