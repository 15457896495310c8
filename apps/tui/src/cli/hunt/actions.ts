import { followEvents, huntView } from '@parapet/api-client';
import { api, type HuntExportFormat } from '@parapet/core';
import type { Context } from '../context';
import { toStandardOutput } from '../destination';
import { CommandError } from '../exit';
import { noteShortfall, type ListInput } from '../listing';

export interface HuntInput extends ListInput {
  query: string;
  since?: string;
  until?: string;
  columns?: string[];
  export?: HuntExportFormat;
  follow?: boolean;
}

async function follow({ client, output }: Context, input: HuntInput): Promise<void> {
  const print = await output.stream(huntView(input.query, input.columns).columns);
  let state: 'starting' | 'following' | 'failing' = 'starting';
  // Only Ctrl-C and a closed pipe end a tail.
  for await (const { events, error } of followEvents(
    client,
    input.query,
    new AbortController().signal,
  )) {
    if (error && state !== 'failing') output.warn(`${error.message}. Trying again.`);
    if (!error && state !== 'following') output.note('Following new events. Ctrl-C stops.');
    state = error ? 'failing' : 'following';
    for (const event of events) await print(event);
  }
}

async function exportAll({ client, output, options }: Context, input: HuntInput): Promise<void> {
  const { query: q, since, until, sort, columns, export: format } = input;
  if (options.json || output.isReshaped) {
    throw new CommandError('--export names the format, so leave out --json, --csv and --fields');
  }
  const query = { q, since, until, sort, format, columns: columns?.join() };
  const chunks = client.download(api.hunts.export, { query });
  for await (const chunk of chunks) await toStandardOutput(chunk);
  output.done('Exported the whole result');
}

export async function hunt(context: Context, typed: HuntInput): Promise<void> {
  // Events differ in their fields, so one that none of them has is an empty column, not a mistake.
  const input = { ...typed, columns: context.options.fields ?? typed.columns };
  if (input.follow) return follow(context, input);
  if (input.export) return exportAll(context, input);
  const { client, output } = context;
  const { query: q, since, until, sort, limit, columns } = input;
  const query = { q, since, until, sort, limit };
  const { items: events, total } = await client.page(api.events.list, { query });
  const view = huntView(q, columns);
  output.table(view.columns, events, { total, events });
  if (total === 0) output.note(view.unmatched ?? 'No events match.');
  noteShortfall(context, events.length, total);
}
