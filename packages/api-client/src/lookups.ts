import { api, formatCount, pluralise, type Indicator, type LookupResult } from '@parapet/core';
import type { ApiClient } from './client';
import type { UploadBody } from './transport';
import { badge, observable, quantity, text, type Badge } from './views/cell';
import { confidenceCell, INDICATOR_STATUS_BADGES, sourceNames } from './views/indicators';
import type { Column } from './views/view';

// Few enough that the longest values fit in one request.
const VALUES_A_CALL = 400;

export async function lookUpAll(
  client: ApiClient,
  values: readonly string[],
): Promise<LookupResult[]> {
  const results: LookupResult[] = [];
  for (let from = 0; from < values.length; from += VALUES_A_CALL) {
    const body = { values: values.slice(from, from + VALUES_A_CALL) };
    results.push(...(await client.call(api.indicators.lookUpMany, { body })));
  }
  return results;
}

/** Every value in a list or in any other text, and then its lines that hold none. */
export async function lookUpText(client: ApiClient, file: UploadBody): Promise<LookupResult[]> {
  const { found, unread } = await client.call(api.indicators.extract, { file });
  const results = await lookUpAll(
    client,
    found.map(({ value }) => value),
  );
  return [...results, ...unread.map((value) => ({ value, type: null, indicators: [] }))];
}

/** The nearest match, unless a wider one is malicious and the nearest is no more than context. */
export function bestMatch({ indicators }: LookupResult): Indicator | undefined {
  return indicators.find(({ status }) => status !== 'context') ?? indicators[0];
}

export const isMalicious = (result: LookupResult): boolean => bestMatch(result)?.malicious ?? false;

function verdictOf(result: LookupResult): Badge {
  const match = bestMatch(result);
  if (match) return INDICATOR_STATUS_BADGES[match.status];
  return result.type
    ? { label: 'Not listed', tone: 'neutral' }
    : { label: 'Not understood', tone: 'medium' };
}

const ofMatch =
  (cell: Column<Indicator>['cell']): Column<LookupResult>['cell'] =>
  (result) => {
    const match = bestMatch(result);
    return match ? cell(match) : text(null);
  };

export const LOOKUP_COLUMNS: Column<LookupResult>[] = [
  { title: 'Value', cell: ({ value }) => observable(value, { defanged: true }), priority: 'main' },
  { title: 'Result', cell: (result) => badge(verdictOf(result)) },
  {
    title: 'Listed as',
    cell: (result) => {
      const ioc = bestMatch(result)?.ioc;
      return observable(ioc === result.value ? null : ioc, { defanged: true });
    },
    priority: 'low',
  },
  { title: 'Confidence', cell: ofMatch(({ confidence }) => confidenceCell(confidence)) },
  { title: 'In logs', cell: ofMatch(({ sightings }) => quantity(sightings?.count)) },
  { title: 'Sources', cell: ofMatch((match) => text(sourceNames(match))), priority: 'low' },
];

/** `listed` is how many indicators there were to match. */
export function lookupSentence(results: readonly LookupResult[], listed: number): string {
  if (listed === 0) return 'Not checked: there are no indicators to check against.';
  const count = (test: (result: LookupResult) => boolean): number => results.filter(test).length;
  const malicious = count(isMalicious);
  const tallies = {
    'listed, but not malicious': count(({ indicators }) => indicators.length > 0) - malicious,
    'not listed': count(({ type, indicators }) => type !== null && indicators.length === 0),
    'not understood': count(({ type, indicators }) => type === null && indicators.length === 0),
  };
  const others = Object.entries(tallies).flatMap(([words, total]) =>
    total > 0 ? `${formatCount(total)} ${words}` : [],
  );
  const parts = [`${formatCount(malicious)} malicious`, ...others].join('; ');
  return `${pluralise(results.length, 'value')} against ${pluralise(listed, 'indicator')}: ${parts}.`;
}
