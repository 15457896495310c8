import { code, eventsView, quantity, time, type Column } from '@parapet/api-client';
import { api, formatDuration, type SecurityEvent, type SentQuery } from '@parapet/core';
import type { Context } from '../context';

type Around = SentQuery<typeof api.hunts.surroundings>;

export async function listAround(
  { client, output }: Context,
  { event, same, limit }: Around,
): Promise<void> {
  const around = await client.call(api.hunts.surroundings, { query: { event, same, limit } });
  const events = [...around.before, around.event, ...around.after];
  const place: Column<SecurityEvent> = {
    title: 'Place',
    cell: (each) => quantity(events.indexOf(each) - around.before.length),
  };
  output.table([place, ...eventsView.columns], events, around);
}

const BAR_COLUMNS: Column<{ time: string; count: number }>[] = [
  { title: 'From', cell: (bar) => time(bar.time) },
  { title: 'Events', cell: (bar) => quantity(bar.count) },
];

export async function showHistogram(
  { client, output }: Context,
  { query: q, since, until }: { query?: string; since?: string; until?: string },
): Promise<void> {
  const histogram = await client.call(api.hunts.histogram, { query: { q, since, until } });
  const { bars, barMs } = histogram;
  output.table(BAR_COLUMNS, bars, histogram);
  output.note(bars.length > 0 ? `Each row is ${formatDuration(barMs)}.` : 'No events match.');
}

export async function listFields({ client, output }: Context): Promise<void> {
  const fields = await client.call(api.hunts.fields);
  output.table<string>([{ title: 'Field', cell: code }], fields);
  if (fields.length === 0) output.note(`${eventsView.empty.title}. ${eventsView.empty.hint}`);
}
