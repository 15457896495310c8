import {
  parseQuery,
  type ListField,
  type ListShape,
  type Page,
  type PageQuery,
} from '@parapet/core';
import type { EntityMetadata, SelectQueryBuilder } from 'typeorm';
import { z } from 'zod';
import { Refusal } from '../http/refusal';
import { decodeCursor, encodeCursor } from './cursor';
import { compileCondition } from './predicate-sql';
import type { Row } from './row';

interface Order {
  /** As the caller wrote it. */
  sort: string;
  type: ListField;
  /** The SQL that gives a row's place. */
  key: string;
  nullable: boolean;
  descending: boolean;
}

const column = (field: string): string => `"row"."${field}"`;

function storedColumn<R extends Row>(
  rows: SelectQueryBuilder<R>,
  field: string,
): ReturnType<EntityMetadata['findColumnWithPropertyName']> {
  return rows.expressionMap.mainAlias?.metadata.findColumnWithPropertyName(field);
}

function sortKey(field: string, type: ListField): string {
  if (type === 'text') return `LOWER(${column(field)})`;
  if (type === 'boolean') return `CAST(${column(field)} AS integer)`;
  if (typeof type === 'string') return column(field);
  const ranks = type.map((value, rank) => `WHEN '${value}' THEN ${rank}`);
  return `CASE ${column(field)} ${ranks.join(' ')} END`;
}

/** Refuses a field that the list does not have. */
export function sortField(list: ListShape, sort: string): { field: string; type: ListField } {
  const field = sort.replace(/^-/, '');
  const type = Object.hasOwn(list.fields, field) ? list.fields[field] : undefined;
  if (!type) {
    const known = Object.keys(list.fields).join(', ');
    throw Refusal.invalid({ sort: [`Cannot sort by "${field}". The fields are ${known}`] });
  }
  return { field, type };
}

function readOrder<R extends Row>(
  rows: SelectQueryBuilder<R>,
  list: ListShape,
  sort: string,
): Order {
  const { field, type } = sortField(list, sort);
  const nullable = storedColumn(rows, field)?.isNullable ?? true;
  return { sort, type, key: sortKey(field, type), nullable, descending: sort !== field };
}

// Paging by the last row's place, not by an offset, stays right while rows arrive and leave.
function startAfter<R extends Row>(
  rows: SelectQueryBuilder<R>,
  order: Order,
  cursor: string,
): void {
  const { sort, type, key, nullable, descending } = order;
  const text = z.string().refine((value) => !value.includes('\0'));
  const isNumeric = type === 'number' || type === 'boolean' || typeof type !== 'string';
  const [, afterKey, afterId] = decodeCursor(
    z.tuple([z.literal(sort), (isNumeric ? z.number() : text).nullable(), text]),
    cursor,
  );
  const beyond = descending ? '<' : '>';
  const laterId = `${column('id')} ${beyond} :afterId`;
  if (afterKey === null) {
    rows.andWhere(`${key} IS NULL AND ${laterId}`, { afterId });
    return;
  }
  const place = isNumeric ? 'CAST(:afterKey AS double precision)' : ':afterKey';
  const later = `${key} ${beyond}= ${place} AND (${key} ${beyond} ${place} OR ${laterId})`;
  rows.andWhere(nullable ? `(${later}) OR ${key} IS NULL` : later, { afterKey, afterId });
}

export async function countRows<R extends Row>(rows: SelectQueryBuilder<R>): Promise<number> {
  const counted = await rows.select('COUNT(*)', 'total').getRawOne<{ total: number }>();
  return Number(counted?.total);
}

/** Narrows `rows` to those that a list's query matches. */
export function matching<R extends Row>(
  rows: SelectQueryBuilder<R>,
  { fields }: ListShape,
  q: string | undefined,
  now: Date,
): SelectQueryBuilder<R> {
  if (!q?.trim()) return rows;
  const dialect = rows.dataSource.options.type === 'postgres' ? 'postgres' : 'sqlite';
  const predicate = parseQuery(q, { fields, strict: true, now });
  const isList = (field: string): boolean => storedColumn(rows, field)?.type === 'simple-json';
  const { sql, parameters } = compileCondition(predicate, { dialect, fields, column, isList });
  return rows.andWhere(sql, parameters);
}

/** Applies a list's `q`, `sort`, `cursor` and `limit` to the rows that `select` gives. */
export async function readPage<R extends Row>(
  select: () => SelectQueryBuilder<R>,
  list: ListShape,
  { q, sort, cursor, limit }: PageQuery,
  now: Date,
): Promise<Page<R>> {
  const [rows, counted] = [matching(select(), list, q, now), matching(select(), list, q, now)];
  const order = readOrder(rows, list, sort || list.defaultSort);
  if (cursor) startAfter(rows, order, cursor);
  const direction = order.descending ? 'DESC' : 'ASC';
  const { entities, raw } = await rows
    .addSelect(order.key, 'place')
    .orderBy('place', direction, order.nullable ? 'NULLS LAST' : undefined)
    .addOrderBy('row.id', direction)
    .limit(limit + 1)
    .getRawAndEntities<{ place: string | number | null }>();

  const items = entities.slice(0, limit);
  const last = entities.length > limit ? items.at(-1) : undefined;
  return {
    items,
    total: await countRows(counted),
    next: last ? encodeCursor([order.sort, raw[limit - 1]?.place ?? null, last.id]) : null,
  };
}

export function mapPage<From, To>(page: Page<From>, convert: (item: From) => To): Page<To> {
  return { ...page, items: page.items.map(convert) };
}
