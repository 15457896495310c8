import { eventsView } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { Context } from '../context';
import { noteShortfall, type ListInput } from '../listing';

interface HuntInput extends ListInput {
  since?: string;
  until?: string;
}

export async function hunt(context: Context, { query: q, ...bounds }: HuntInput): Promise<void> {
  const { client, output } = context;
  const { items: events, total } = await client.page(api.events.list, { query: { ...bounds, q } });
  output.table(eventsView.columns, events, { total, events });
  if (total === 0) output.note('No events match.');
  noteShortfall(context, events.length, total);
}
