import { COUNTRY_CREDIT, viewQuery, type Column, type View } from '@parapet/api-client';
import { foldCase, formatCount, type ListEndpoint } from '@parapet/core';
import type { Context } from './context';
import type { Action } from './definition';
import { CommandError } from './exit';
import { columnsWithId } from './output';

export interface ListInput {
  query?: string;
  sort?: string;
  limit?: number;
}

export function noteShortfall({ output }: Context, shown: number, total: number): void {
  if (shown >= total) return;
  output.note(`Showing ${formatCount(shown)} of ${formatCount(total)}. Raise --limit for more.`);
}

/** The record that has this id, or this name in any letter case. */
export async function findNamed<Item extends { id: string; name: string }>(
  { client }: Context,
  endpoint: ListEndpoint<Item>,
  noun: string,
  given: string,
  verb = 'list',
): Promise<Item> {
  const items = await client.all(endpoint);
  const found =
    items.find(({ id }) => id === given) ??
    items.find(({ name }) => foldCase(name) === foldCase(given));
  if (!found) throw new CommandError(`There is no "${given}" in \`parapet ${noun} ${verb}\``);
  return found;
}

export async function findById<Item extends { id: string }>(
  { client }: Context,
  endpoint: ListEndpoint<Item>,
  noun: string,
  id: string,
): Promise<Item> {
  const found = (await client.all(endpoint)).find((item) => item.id === id);
  if (!found) throw new CommandError(`There is no "${id}" in \`parapet ${noun} list\``);
  return found;
}

/** The `list` verb of any noun. Its own options, such as `--status`, go to the server as filters. */
export function listing<Item>(
  view: View<Item>,
  columns: readonly Column<Item>[] = columnsWithId(view),
): Action<ListInput> {
  const endpoint = view.endpoint as ListEndpoint<Item>;
  return async (context, { query, limit, ...filters }) => {
    const { client, output } = context;
    if (query) await view.vet?.(query);
    const q = viewQuery(view, query);
    if (limit !== undefined) {
      const { items, total } = await client.page(endpoint, { query: { ...filters, q, limit } });
      output.table(columns, items);
      noteShortfall(context, items.length, total);
      return;
    }
    const items = await client.all(endpoint, { query: { ...filters, q } });
    output.table(columns, items);
    if (items.length > 0) return;
    const isFiltered = query !== undefined || Object.keys(filters).some((name) => name !== 'sort');
    output.note(isFiltered ? 'Nothing matches.' : `${view.empty.title}. ${view.empty.hint}`);
  };
}

export function listingWithCountries<Item>(
  view: View<Item>,
  columns?: readonly Column<Item>[],
): Action<ListInput> {
  return async (context, input) => {
    await listing(view, columns)(context, input);
    context.output.note(COUNTRY_CREDIT);
  };
}
