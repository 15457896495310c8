import { z } from 'zod';
import type { Access } from '../access/roles';
import type { FieldType } from '../query/predicate';
import { countSchema } from './values';

export type Method = 'GET' | 'HEAD' | 'OPTIONS' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** One call of the API. Validation, the OpenAPI document and the client's types all come from it. */
export interface Endpoint {
  method: Method;
  /** Parameters are written `:name`. */
  path: string;
  summary: string;
  access: Access;
  /**
   * What the caller's session must show beyond its role. `direct`: it was not approved from another
   * device. `recent`: that, and it began a short while ago.
   */
  proof?: 'direct' | 'recent';
  /** An ingest token may call it too. */
  ingest?: true;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The body is a file's bytes, streamed, in place of JSON. */
  upload?: true;
  /** The answer is a file of this media type, streamed, in place of JSON. */
  download?: string;
  /** Absent when the answer is a file, or empty (204). */
  response?: z.ZodType;
  /** The status of success, where it is not 200 or 204. */
  status?: 201 | 202;
  /** It changes nothing though it is no GET, and so leaves no audit record. */
  readOnly?: true;
  list?: ListShape;
}

/** How a field is searched and sorted. An array gives the allowed values, from least to greatest. */
export type ListField = FieldType | readonly string[];

export interface ListShape {
  /** What `q` and `sort` may name. */
  fields: Readonly<Record<string, ListField>>;
  /** A field, with `-` before it for descending order. */
  defaultSort: string;
}

export const DEFAULT_PAGE_SIZE = 100;
export const MAX_PAGE_SIZE = 10_000;
export const MAX_QUERY_LENGTH = 10_000;

const pageQuery = z.object({
  limit: countSchema(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
  cursor: z.string().max(4096).optional(),
  sort: z.string().max(200).optional().describe('A field, with "-" before it for descending order'),
  q: z.string().max(MAX_QUERY_LENGTH).optional().describe('A query, such as `name:shop*`'),
  purpose: z.literal('export').optional().describe('Leaves a record in the audit trail'),
});
export type PageQuery = z.output<typeof pageQuery>;

export interface ListEndpoint<Item = unknown> extends Endpoint {
  method: 'GET';
  query: z.ZodObject;
  response: z.ZodType<Item[]>;
  list: ListShape;
}

export interface Page<Item> {
  items: Item[];
  total: number;
  /** The cursor of the next page, or null on the last. */
  next: string | null;
}

export function defineEndpoint<const E extends Endpoint>(endpoint: E): E {
  return endpoint;
}

interface ListDefinition<Path, Item, Filters> extends ListShape {
  path: Path;
  summary: string;
  access: Access;
  item: Item;
  filters?: Filters;
}

type DefinedList<Path, Item extends z.ZodType, Filters extends z.ZodRawShape> = {
  method: 'GET';
  path: Path;
  summary: string;
  access: Access;
  query: z.ZodObject<typeof pageQuery.shape & Filters>;
  response: z.ZodArray<Item>;
  list: ListShape;
};

export function defineList<
  const Path extends string,
  Item extends z.ZodType,
  Filters extends z.ZodRawShape = Record<never, never>,
>(definition: ListDefinition<Path, Item, Filters>): DefinedList<Path, Item, Filters> {
  const { path, summary, access, item, filters, fields, defaultSort } = definition;
  const query = z.object({ ...pageQuery.shape, ...(filters as Filters) });
  return {
    method: 'GET',
    path,
    summary,
    access,
    query: query as unknown as DefinedList<Path, Item, Filters>['query'],
    response: z.array(item),
    list: { fields, defaultSort },
  };
}

export function isList(endpoint: Endpoint): endpoint is ListEndpoint {
  return endpoint.list !== undefined;
}

export function isWrite(endpoint: Endpoint): boolean {
  return endpoint.method !== 'GET' && !endpoint.readOnly;
}

export function successStatus(endpoint: Endpoint): number {
  return endpoint.status ?? (endpoint.response || endpoint.download ? 200 : 204);
}

type ParameterName<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParameterName<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export type ParamsOf<E extends Endpoint> = Record<ParameterName<E['path']>, string>;
export type ResponseOf<E extends Endpoint> = E extends { response: infer R } ? z.output<R> : void;
export type ItemOf<E extends ListEndpoint> = z.output<E['response']>[number];

/** What a client sends: defaults may be left out. */
export type SentQuery<E> = E extends { query: infer Q } ? z.input<Q> : never;
export type SentBody<E> = E extends { body: infer B } ? z.input<B> : never;

/** What the server works with: validated, defaults filled in. */
export type ParsedQuery<E> = E extends { query: infer Q } ? z.output<Q> : undefined;
export type ParsedBody<E> = E extends { body: infer B } ? z.output<B> : undefined;
