import {
  addressHex,
  addressValue,
  foldCase,
  IPV4_SYNTAX,
  IPV6_SYNTAX,
  isAny,
  type Pattern,
  type Predicate,
  type QueryFields,
  translatePredicate,
  typeOfField,
  type ValueTest,
} from '@parapet/core';
import { sqlLogic } from './sql-logic';

type Parameter = string | number;
type Bind = (value: Parameter) => string;

export interface ConditionOptions {
  dialect: 'sqlite' | 'postgres';
  fields: QueryFields;
  /** The SQL expression that holds a field. */
  column: (field: string) => string;
  /** The field is a JSON array of texts, and passes a test when any of them does. */
  isList?: (field: string) => boolean;
}

export interface SqlCondition {
  sql: string;
  /** Named `q0`, `q1` and so on, for TypeORM's `:name`. */
  parameters: Record<string, Parameter>;
}

/** A spelling that PostgreSQL reads as an address, and that SQLite orders as text. */
const addressText = (address: bigint): string => addressHex(address).replace(/.{4}(?!$)/g, '$&:');

type SqliteValue = string | number | bigint | null;

/** SQLite's own `lower` knows only ASCII, and it has no addresses. */
export const sqliteFunctions: Record<string, (value: SqliteValue) => SqliteValue> = {
  parapet_fold: (value) => (value === null ? null : foldCase(String(value))),
  parapet_address(value) {
    const address = addressValue(String(value));
    return address === undefined ? null : addressText(address);
  },
};

interface Dialect {
  folded(column: string): string;
  /** Spelled without a fraction when it has none. */
  number(column: string): string;
  address(column: string, bind: Bind): string;
  cast(parameter: string, type: 'inet' | 'double precision'): string;
  /** A table called `item`, with a `value` for each text in a JSON array. */
  items(column: string): string;
}

const DIALECTS: Record<ConditionOptions['dialect'], Dialect> = {
  sqlite: {
    // ASCII text stays inside SQLite: a call into JavaScript for each row is slow.
    folded: (column) =>
      `(CASE WHEN length(${column}) = octet_length(${column}) THEN lower(${column}) ELSE parapet_fold(${column}) END)`,
    number: (column) =>
      `(CASE WHEN ${column} = round(${column}) THEN CAST(${column} AS integer) ELSE ${column} END)`,
    address: (column) => `parapet_address(${column})`,
    cast: (parameter) => parameter,
    items: (column) => `json_each(${column}) AS item`,
  },
  postgres: {
    // ICU makes `lower` independent of the database's locale; `translate` makes it `foldCase`.
    folded: (column) =>
      `(lower(translate(CAST(${column} AS text), 'İΣς', 'iσσ') COLLATE "und-x-icu") COLLATE "C")`,
    number: (column) => column,
    // A cast of text that is no address would fail the whole statement.
    address: (column, bind) =>
      `CAST(CASE WHEN ${column} ~ ${bind(IPV4_SYNTAX)} THEN ${bind('::ffff:')} || ${column}` +
      ` WHEN ${column} ~ ${bind(IPV6_SYNTAX)} THEN ${column} END AS inet)`,
    cast: (parameter, type) => `CAST(${parameter} AS ${type})`,
    items: (column) => `json_array_elements_text(CAST(${column} AS json)) AS item(value)`,
  },
};

function likePattern(pattern: Pattern): string {
  const write = (part: Pattern[number]): string => {
    if (typeof part === 'string') return part.replace(/[!%_]/g, '!$&');
    return isAny(part) ? '%' : '_';
  };
  return pattern.map(write).join('');
}

/** Columns hold milliseconds, and the bound may fall between two of them. */
function timeSql(column: string, test: ValueTest & { as: 'time' }, bind: Bind): string {
  const between = { '<': '<=', '<=': '<=', '>': '>', '>=': '>', '=': undefined };
  const relation = test.value.endsWith('000Z') ? test.relation : between[test.relation];
  return relation ? `${column} ${relation} ${bind(`${test.value.slice(0, 23)}Z`)}` : 'FALSE';
}

// Neither store takes NUL in text, so no value has one, and it sorts before every character.
function textSql(folded: string, test: ValueTest & { as: 'text' }, bind: Bind): string {
  const [value = '', rest] = test.value.split('\0');
  if (rest === undefined) return `${folded} ${test.relation} ${bind(value)}`;
  return `${folded} ${test.relation.startsWith('<') ? '<=' : '>'} ${bind(value)}`;
}

function testSql(column: string, test: ValueTest, dialect: Dialect, bind: Bind): string {
  switch (test.as) {
    case 'present':
      return `${column} IS NOT NULL`;
    case 'pattern': {
      const like = likePattern(test.pattern);
      if (like.includes('\0')) return 'FALSE';
      return `${dialect.folded(column)} LIKE ${bind(like)} ESCAPE '!'`;
    }
    case 'text':
      return textSql(dialect.folded(column), test, bind);
    case 'number':
      return `${column} ${test.relation} ${dialect.cast(bind(Number(test.value)), 'double precision')}`;
    case 'time':
      return timeSql(column, test, bind);
    case 'boolean':
      return `${column} = ${test.value ? 'TRUE' : 'FALSE'}`;
    case 'choice':
      return `${column} IN (${test.among.map(bind).join(', ')})`;
    case 'address': {
      const end = (address: bigint): string => dialect.cast(bind(addressText(address)), 'inet');
      return `${dialect.address(column, bind)} BETWEEN ${end(test.first)} AND ${end(test.last)}`;
    }
  }
}

/** The WHERE condition for a list's `q`. What the user typed is only ever a parameter. */
export function compileCondition(predicate: Predicate, options: ConditionOptions): SqlCondition {
  const { fields, column, isList } = options;
  const dialect = DIALECTS[options.dialect];
  const parameters: [string, Parameter][] = [];
  const bind: Bind = (value) => {
    const name = `q${parameters.length}`;
    parameters.push([name, value]);
    return `:${name}`;
  };
  const fieldSql = (field: string, test: ValueTest): string => {
    const type = typeOfField(fields, field);
    if (!type) return 'FALSE';
    if (type === 'number' && test.as === 'pattern')
      return testSql(dialect.number(column(field)), test, dialect, bind);
    if (!isList?.(field)) return testSql(column(field), test, dialect, bind);
    const passes = testSql('item.value', test, dialect, bind);
    return `EXISTS (SELECT 1 FROM ${dialect.items(column(field))} WHERE ${passes})`;
  };
  const sql = translatePredicate(predicate, fields, {
    ...sqlLogic,
    field: fieldSql,
    anywhere: (tests) => sqlLogic.or(tests.map(({ field, test }) => fieldSql(field, test))),
  });
  return { sql, parameters: Object.fromEntries(parameters) };
}
