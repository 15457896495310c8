import {
  completionsAt,
  pipesOf,
  valuesQuery,
  type Completion,
  type TypingPlace,
} from '@parapet/api-client';
import { api, EVENT_FIELDS, typeOfField } from '@parapet/core';
import { useEffect, useState } from 'react';
import { useHuntUrl } from '../events/hunt-url';
import { useHuntCall } from '../events/use-hunt-call';

const TYPING_PAUSE_MS = 200;

/** The common fields, and once they are wanted, those that a sample of the stored events has. */
export function useFieldNames(isWanted: boolean): string[] {
  const stored = useHuntCall(
    ['fields'],
    (client, signal) => client.call(api.hunts.fields, { signal }),
    isWanted,
  );
  return [...new Set([...Object.keys(EVENT_FIELDS), 'observable', ...(stored.data ?? [])])];
}

function useValues(place: TypingPlace | undefined): string[] {
  const field = place?.wants === 'value' ? place.field : '';
  const type = typeOfField(EVENT_FIELDS, field);
  const wanted =
    field && type !== 'text' && type !== 'time' ? valuesQuery(field, place?.typed ?? '') : '';
  const [settled, setSettled] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSettled(wanted), wanted ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [wanted]);

  const query = { ...useHuntUrl().period, q: settled };
  const { data = [] } = useHuntCall(
    ['values', query],
    (client, signal) => client.call(api.events.list, { query, signal }),
    settled !== '' && pipesOf(settled) !== undefined,
  );
  return data.filter((row) => Object.hasOwn(row, field)).map((row) => String(row[field]));
}

export function useCompletions(
  place: TypingPlace | undefined,
  inView: readonly string[],
): Completion[] {
  const fields = [...new Set([...useFieldNames(place !== undefined), ...inView])];
  const values = useValues(place);
  if (!place) return [];
  const completions = completionsAt(place, place.wants === 'value' ? values : fields);
  return place.wants === 'field'
    ? completions.map((one) => ({
        ...one,
        detail: typeOfField(EVENT_FIELDS, one.label)?.toString(),
      }))
    : completions;
}
