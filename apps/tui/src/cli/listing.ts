import type { View } from '@parapet/api-client';
import { formatCount, type ListEndpoint } from '@parapet/core';
import type { Context } from './context';
import type { Action } from './definition';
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

/** The `list` verb of any noun. Its own options, such as `--status`, go to the server as filters. */
export function listing<Item>(view: View<Item>, columns = columnsWithId(view)): Action<ListInput> {
  const endpoint = view.endpoint as ListEndpoint<Item>;
  return async (context, { query: q, limit, ...filters }) => {
    const { client, output } = context;
    if (limit !== undefined) {
      const { items, total } = await client.page(endpoint, { query: { ...filters, q, limit } });
      output.table(columns, items);
      noteShortfall(context, items.length, total);
      return;
    }
    const items = await client.all(endpoint, { query: { ...filters, q } });
    output.table(columns, items);
    if (items.length > 0) return;
    const isFiltered = q !== undefined || Object.keys(filters).some((name) => name !== 'sort');
    output.note(isFiltered ? 'Nothing matches.' : `${view.empty.title}. ${view.empty.hint}`);
  };
}
