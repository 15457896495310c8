import {
  completionsAt,
  pipesOf,
  placeAt,
  valuesOf,
  valuesQuery,
  type ApiClient,
} from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api, EVENT_FIELDS, MINUTE, typeOfField } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { setTimeout as sleep } from 'node:timers/promises';
import { reasonOf } from '../../cli/failure';
import { span } from '../../text/line';
import type { FilterPrompt } from '../../ui/filter-input';
import { useShell } from '../../ui/shell-context';
import { NO_SUGGESTIONS, type Suggest } from '../../ui/use-completion';
import { earlierHunts, rememberHunt } from './history';

const TYPING_PAUSE_MS = 200;

async function commonValues(
  client: ApiClient,
  { field, typed, since }: { field: string; typed: string; since?: string },
  signal: AbortSignal,
): Promise<string[]> {
  const type = typeOfField(EVENT_FIELDS, field);
  const q = valuesQuery(field, typed);
  if (type === 'text' || type === 'time' || !pipesOf(q)) return [];
  await sleep(TYPING_PAUSE_MS, undefined, { signal });
  const rows = await client.call(api.events.list, { query: { q, since }, signal });
  return rows.flatMap((row) => valuesOf(row, field)).map(String);
}

/** `/` in a hunt: fields, values and pipes to complete, and the hunts that were typed before. */
export function useHuntPrompt(since: string | undefined): FilterPrompt {
  const client = useClient();
  const queries = useQueryClient();
  const { notify } = useShell();

  async function fieldNames(): Promise<string[]> {
    const stored = await queries.fetchQuery({
      queryKey: ['hunts', 'fields'],
      queryFn: () => client.call(api.hunts.fields),
      staleTime: MINUTE,
    });
    return [...new Set([...Object.keys(EVENT_FIELDS), 'observable', ...stored])];
  }

  const suggest: Suggest = async (before, signal) => {
    const place = placeAt(before);
    if (!place) return NO_SUGGESTIONS;
    const needsFields = place.wants === 'field' || place.wants === 'name';
    const known =
      place.wants === 'value'
        ? await commonValues(client, { ...place, since }, signal)
        : needsFields
          ? await fieldNames()
          : [];
    return { start: place.start, options: completionsAt(place, known) };
  };

  return {
    example: 'source.ip:203.0.113.0/24 | top user.name',
    suggest,
    history: earlierHunts,
    remember(typed) {
      // As in a shell, a space before it keeps a line out of the history.
      if (!/^\S/.test(typed)) return;
      try {
        rememberHunt(typed.trim());
      } catch (error) {
        notify([
          span(`The hunt was not kept in the history: ${reasonOf(error)}`, { tone: 'medium' }),
        ]);
      }
    },
  };
}
