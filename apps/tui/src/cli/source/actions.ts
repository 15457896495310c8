import {
  code,
  fetchedSource,
  removeSource,
  sourcesView,
  text,
  type Column,
} from '@parapet/api-client';
import {
  api,
  foldCase,
  type NewSource,
  type Source,
  type SourceKindId,
  type SourcePreset,
} from '@parapet/core';
import { sourceDetails } from '../../details/sources';
import type { Context } from '../context';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';
import { columnsWithId } from '../output';
import { settingsOf, type SettingFlags } from './settings';

interface Named {
  source: string;
}

const PRESET_COLUMNS: Column<SourcePreset>[] = [
  { title: 'Preset', cell: ({ id }) => code(id) },
  { title: 'Name', cell: ({ name }) => text(name), priority: 'low' },
  { title: 'State', cell: ({ sourceId, enabled }) => text(sourceId && (enabled ? 'On' : 'Off')) },
  {
    title: 'Note',
    cell: ({ recommended, keyHint }) =>
      text(recommended ? 'Recommended' : keyHint && 'Needs a key'),
  },
  { title: 'Terms', cell: ({ terms }) => text(terms), priority: 'main' },
];

async function find({ client }: Context, given: string): Promise<Source> {
  const all = await client.all(api.sources.list);
  const [found, ...others] = all.filter(
    ({ id, name, preset }) =>
      id === given || preset === given || foldCase(name) === foldCase(given),
  );
  if (!found)
    throw new CommandError(
      `There is no "${given}" in \`parapet source list\`. Add it with \`parapet source add\`.`,
    );
  if (others.length > 0)
    throw new CommandError(`Several sources are called "${given}". Give its id.`);
  return found;
}

/** Waits for their fetches. With `--json`, one source is an object and a list is an array. */
async function report(
  { client, output }: Context,
  started: Source | Source[],
): Promise<ExitStatus> {
  const sources: Source[] = [];
  for (const source of [started].flat()) {
    output.progress(`Fetching ${source.name}...`);
    const ended = await fetchedSource(client, source);
    sources.push(ended);
    if (ended.lastError) output.warn(`${ended.name}: ${ended.lastError}`);
    if (ended.lastLoad?.at !== source.lastLoad?.at)
      for (const warning of ended.lastLoad?.warnings ?? []) output.warn(warning);
    else if (!ended.lastError) output.note(`${ended.name} has nothing new.`);
  }
  output.table(columnsWithId(sourcesView), sources, Array.isArray(started) ? sources : sources[0]);
  return sources.some(({ lastError }) => lastError) ? EXIT.failed : EXIT.done;
}

async function noteTerms({ client, output }: Context, sources: Source[]): Promise<void> {
  for (const { id, name, terms } of await client.call(api.sources.presets))
    if (sources.some(({ preset }) => preset === id)) output.note(`Terms of ${name}: ${terms}`);
}

/** A TAXII server's address will do, if it has just one collection. */
async function withCollection({ client }: Context, body: NewSource): Promise<NewSource> {
  const { kind, url, username, key } = body;
  if (kind !== 'taxii' || !url || /\/collections\/[^/?]/.test(url)) return body;
  const collections = await client.call(api.sources.discover, { body: { url, username, key } });
  const [only, ...others] = collections;
  if (!only) throw new CommandError('The server has no collection that this account may read');
  if (others.length === 0)
    return { ...body, url: only.url, name: body.name ?? only.title.slice(0, 100) };
  const choices = collections.map((one) => `${one.url} (${one.title})`).join(', ');
  throw new CommandError(`Give the URL of one of its collections: ${choices}`);
}

export async function addSource(
  context: Context,
  input: SettingFlags & {
    feed: string;
    kind?: SourceKindId;
    enable?: true;
    shared?: boolean;
  },
): Promise<ExitStatus | void> {
  const { feed, kind, enable: enabled, shared } = input;
  const what = /[./]/.test(feed) ? { url: feed } : { preset: feed };
  const body = await withCollection(context, {
    ...(await settingsOf(input)),
    ...what,
    kind,
    enabled,
    shared,
  });
  const source = await context.client.call(api.sources.create, { body });
  await noteTerms(context, [source]);
  if (enabled) return report(context, source);
  context.output.done(`Added ${source.name}. Turn it on: parapet source enable ${source.id}`);
  context.output.row(sourcesView, source);
}

export const listSources = listing(sourcesView);

export async function showSource(context: Context, input: Named): Promise<void> {
  const source = await find(context, input.source);
  context.output.details(source, sourceDetails(source));
}

async function change(context: Context, given: string, body: NewSource): Promise<Source> {
  const { id } = await find(context, given);
  return context.client.call(api.sources.update, { params: { id }, body });
}

export async function editSource(context: Context, input: Named & SettingFlags): Promise<void> {
  const source = await change(context, input.source, await settingsOf(input));
  context.output.done(`Saved ${source.name}`);
  context.output.row(sourcesView, source);
}

export async function enableSource(
  context: Context,
  { source, recommended, mirror }: Partial<Named> & { recommended?: true; mirror?: string },
): Promise<ExitStatus> {
  if (Boolean(source) === Boolean(recommended))
    throw new CommandError('Name one source, or give --recommended');
  if (source && mirror)
    throw new CommandError(
      '--mirror goes with --recommended; for one source, use `source edit --url`',
    );
  const started = source
    ? await change(context, source, { enabled: true })
    : await context.client.call(api.sources.enableRecommended, { body: { mirror } });
  await noteTerms(context, [started].flat());
  return report(context, started);
}

export async function disableSource(context: Context, input: Named): Promise<void> {
  const source = await change(context, input.source, { enabled: false });
  context.output.done(`Turned ${source.name} off. Its data is kept`);
  context.output.row(sourcesView, source);
}

export async function fetchSource(context: Context, input: Named): Promise<ExitStatus> {
  const { id } = await find(context, input.source);
  return report(context, await context.client.call(api.sources.fetch, { params: { id } }));
}

export async function deleteSource(context: Context, input: Named): Promise<void> {
  await context.perform(removeSource, await find(context, input.source));
}

export async function listPresets({ client, output }: Context): Promise<void> {
  output.table(PRESET_COLUMNS, await client.call(api.sources.presets));
}
