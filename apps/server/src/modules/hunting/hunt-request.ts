import {
  api,
  messageOf,
  type ParsedQuery,
  parseQuery,
  parseTimeBound,
  type Predicate,
} from '@parapet/core';
import type { EventSearch } from '../../platform/event-store/event-search';
import { Refusal } from '../../platform/http/refusal';

export type HuntRequest = ParsedQuery<typeof api.events.list>;

const { fields, defaultSort } = api.events.list.list;

function readBound(request: HuntRequest, name: 'since' | 'until', now: Date): string | undefined {
  const text = request[name];
  try {
    return text ? parseTimeBound(text, now) : undefined;
  } catch (error) {
    throw Refusal.invalid({ [name]: [messageOf(error)] });
  }
}

function period(request: HuntRequest, now: Date): Predicate[] {
  const since = readBound(request, 'since', now);
  const until = readBound(request, 'until', now);
  if (since && until && until <= since) {
    throw Refusal.invalid({ until: ['Must be later than since'] });
  }
  const bound = (operator: '>=' | '<', value: string | undefined): Predicate[] =>
    value ? [{ kind: 'compare', field: '@timestamp', operator, value }] : [];
  return [...bound('>=', since), ...bound('<', until)];
}

function readSort(sort: string): EventSearch['sort'] {
  const field = sort.replace(/^-/, '');
  if (!field) throw Refusal.invalid({ sort: ['Name a field after the "-"'] });
  return { field, descending: field !== sort };
}

export function readHunt(request: HuntRequest, now: Date): EventSearch {
  const { q = '', sort, limit, cursor } = request;
  return {
    predicate: { kind: 'and', of: [...period(request, now), parseQuery(q, { fields, now })] },
    sort: readSort(sort || defaultSort),
    limit,
    cursor,
  };
}
