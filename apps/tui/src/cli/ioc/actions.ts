import {
  code,
  indicatorsView,
  isMalicious,
  LOOKUP_COLUMNS,
  lookUpAll,
  lookupSentence,
  lookUpText,
  observable,
  quantity,
  text,
  type Column,
} from '@parapet/api-client';
import { api, pluralise, type ExtractedValue, type LookupResult } from '@parapet/core';
import { indicatorDetails } from '../../details/indicator';
import type { Context } from '../context';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { sourcesAt } from '../import/sources';
import { listing } from '../listing';

const FAILS_ON: Record<string, (result: LookupResult) => boolean> = {
  malicious: isMalicious,
  listed: ({ indicators }) => indicators.length > 0,
};

const EXTRACTED_COLUMNS: Column<ExtractedValue>[] = [
  { title: 'Type', cell: ({ type }) => code(type) },
  { title: 'Value', cell: ({ value }) => observable(value, { defanged: true }), priority: 'main' },
  { title: 'Line', cell: ({ line }) => quantity(line) },
  { title: 'Doubt', cell: ({ doubt }) => text(doubt) },
];

export const listIndicators = listing(indicatorsView, [...indicatorsView.columns]);

async function bytesAt(path: string): Promise<AsyncIterable<Uint8Array>> {
  const [source] = await sourcesAt(path);
  if (source?.path !== path) throw new CommandError(`${path} is a folder. Name a file.`);
  return source.bytes();
}

export async function lookUp(
  { client, output }: Context,
  { value, each, failOn }: { value: string[]; each?: boolean; failOn?: string },
): Promise<ExitStatus> {
  const typed = value.filter((one) => one !== '-');
  const results = [
    ...(await lookUpAll(client, typed)),
    ...(typed.length < value.length ? await lookUpText(client, await bytesAt('-')) : []),
  ];
  const matches = results.flatMap(({ indicators }) => indicators);
  if (each) output.table(LOOKUP_COLUMNS, results);
  else output.table(indicatorsView.columns, [...new Map(matches.map((m) => [m.id, m])).values()]);

  const { total } = await client.call(api.indicators.summary);
  if (results.length > 1 || matches.length === 0) output.note(lookupSentence(results, total));
  if (!failOn) return EXIT.done;
  if (total === 0) throw new CommandError('There are no indicators to check against');
  return results.some((result) => FAILS_ON[failOn]?.(result)) ? EXIT.failed : EXIT.done;
}

export async function showIndicator(
  { client, output }: Context,
  query: { value: string },
): Promise<void> {
  const [nearest, ...wider] = await client.call(api.indicators.lookUp, { query });
  if (!nearest) throw new CommandError(`${query.value} is on no list`, EXIT.failed);
  output.details(nearest, indicatorDetails(nearest));
  if (wider.length > 0)
    output.note(`It matches ${pluralise(wider.length, 'more indicator')}: see ioc lookup.`);
}

export async function extract(
  { client, output }: Context,
  { file, sure }: { file: string; sure?: boolean },
): Promise<void> {
  const { found } = await client.call(api.indicators.extract, { file: await bytesAt(file) });
  output.table(EXTRACTED_COLUMNS, sure ? found.filter(({ doubt }) => !doubt) : found);
  if (found.length === 0) output.note('The text holds no indicator.');
}
