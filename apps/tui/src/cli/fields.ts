import { cellValue, quantity, text, type Cell, type Column } from '@parapet/api-client';
import { CommandError } from './exit';
import { nearest } from './nearest';

const MOST_NAMED = 60;

/** A column that `--fields` chose, with the value that `--json` gives for it. */
export interface Field<Item> extends Column<Item> {
  value(item: Item): unknown;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Undefined where there is no such field. An event's names hold dots of their own. */
function valueAt(value: unknown, path: string): unknown {
  if (value === null) return null;
  if (Array.isArray(value)) {
    const found = value.map((each) => valueAt(each, path));
    const isAbsent = found.length > 0 && found.every((each) => each === undefined);
    return isAbsent ? undefined : found.map((each) => each ?? null);
  }
  if (!isRecord(value)) return undefined;
  if (Object.hasOwn(value, path)) return value[path];
  const head = Object.keys(value).find((key) => path.startsWith(`${key}.`));
  return head === undefined ? undefined : valueAt(value[head], path.slice(head.length + 1));
}

function cellOf(value: unknown): Cell {
  if (typeof value === 'number') return quantity(value, String);
  if (value === null || typeof value === 'string') return text(value);
  const isPlainList = Array.isArray(value) && value.every((each) => typeof each !== 'object');
  return text(isPlainList ? value.join(', ') : JSON.stringify(value));
}

function jsonField(name: string): Field<unknown> {
  const value = (item: unknown): unknown => valueAt(item, name) ?? null;
  return { title: name, value, cell: (item) => cellOf(value(item)) };
}

function columnField<Item>(name: string, column: Column<Item>): Field<Item> {
  const value = (item: Item): unknown => {
    const cell = column.cell(item);
    if (cell.kind === 'none') return null;
    return cell.kind === 'quantity' ? (cell.exact ?? cell.value) : cellValue(cell);
  };
  return { title: name, value, cell: (item) => column.cell(item) };
}

const slug = (title: string): string => title.toLowerCase().replaceAll(' ', '-');

const columnNamed = <Item>(
  columns: readonly Column<Item>[],
  name: string,
): Column<Item> | undefined => columns.find(({ title }) => slug(title) === slug(name));

const isIn = (items: readonly unknown[], name: string): boolean =>
  items.some((item) => valueAt(item, name) !== undefined);

function keysOf(items: readonly unknown[]): string[] {
  const keys = new Set<string>();
  for (const item of items) if (isRecord(item)) for (const key of Object.keys(item)) keys.add(key);
  return [...keys];
}

/** Every field of the items, for an answer that has no table of its own. */
export const allFields = (items: readonly unknown[]): Column<unknown>[] =>
  items.every(isRecord) ? keysOf(items).map(jsonField) : [{ title: 'value', cell: cellOf }];

/** Each name is a field of the items' JSON, or else the heading of a column. */
export function chooseFields<Item>(
  names: readonly string[],
  columns: readonly Column<Item>[],
  items: readonly Item[],
): Field<Item>[] {
  return names.map((name) => {
    const column = isIn(items, name) ? undefined : columnNamed(columns, name);
    return column ? columnField(name, column) : jsonField(name);
  });
}

/** Null when every name means something. An empty list has nothing to hold them against. */
export function unknownFields<Item>(
  names: readonly string[],
  columns: readonly Column<Item>[],
  items: readonly Item[],
): CommandError | null {
  const unknown = names.filter((name) => !isIn(items, name) && !columnNamed(columns, name));
  if (items.length === 0 || unknown.length === 0) return null;
  const keys = keysOf(items);
  const problem = (name: string): string => {
    const meant = nearest(name, [...keys, ...columns.map(({ title }) => slug(title))]);
    return `--fields: there is no "${name}". ${meant ? `Did you mean ${meant}?` : ''}`.trim();
  };
  const choice = keys.slice(0, MOST_NAMED).join(', ') + (keys.length > MOST_NAMED ? ', …' : '');
  return new CommandError([...unknown.map(problem), `--fields takes: ${choice}`]);
}

export const pick = <Item>(fields: readonly Field<Item>[], item: Item): Record<string, unknown> =>
  Object.fromEntries(fields.map((field) => [field.title, field.value(item)]));

/** An answer with its items replaced, where it is the list, wraps the list, or is the one item. */
export function withItems(json: unknown, items: readonly unknown[], picked: unknown[]): unknown {
  if (!isRecord(json)) return picked;
  if (json === items[0]) return picked[0];
  const holder = Object.keys(json).find((key) => json[key] === items);
  return holder === undefined ? picked : { ...json, [holder]: picked };
}
