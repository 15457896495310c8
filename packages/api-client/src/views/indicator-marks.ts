import {
  api,
  defang,
  pluralise,
  quoteQueryValue,
  type Indicator,
  type MarkKind,
} from '@parapet/core';
import type { ApiClient } from '../client';
import { ago, badge, observable, text, type Badge } from './cell';
import { defineView, type RowAction } from './view';

interface MarkWords {
  badge: Badge;
  /** Of the button that makes it. */
  action: string;
  meaning: string;
}

export const MARK_WORDS: Record<MarkKind, MarkWords> = {
  'false-positive': {
    badge: { label: 'False positive', tone: 'neutral' },
    action: 'Mark as false positive',
    meaning: 'This value opens no alert and leaves the block lists.',
  },
  allowed: {
    badge: { label: 'Allowed', tone: 'good' },
    action: 'Allow',
    meaning: 'It opens no alert, and nor do its subdomains or the addresses in it.',
  },
  alert: {
    badge: { label: 'Alert anyway', tone: 'high' },
    action: 'Alert anyway',
    meaning: 'It opens alerts although it is context, expired or on a warning list.',
  },
};

export function markedSentence(kind: MarkKind, values: readonly string[]): string {
  const what = values.length === 1 ? defang(values.join()) : pluralise(values.length, 'value');
  return `${MARK_WORDS[kind].badge.label}: ${what}`;
}

type OwnedValue = Pick<Indicator, 'ioc' | 'organisationId'>;

const asOwner = (client: ApiClient, { organisationId }: OwnedValue): ApiClient =>
  organisationId ? client.with({ organisation: organisationId }) : client;

export async function markValue(
  client: ApiClient,
  kind: MarkKind,
  value: OwnedValue,
): Promise<string> {
  const values = [value.ioc];
  await asOwner(client, value).call(api.indicatorMarks.create, { body: { kind, values } });
  return markedSentence(kind, values);
}

/** Finds the mark on exactly this value, which is in normal form. */
export const markQuery = (ioc: string): string => `ioc:${quoteQueryValue(ioc)}`;

export async function unmarkValue(client: ApiClient, value: OwnedValue): Promise<string> {
  const owner = asOwner(client, value);
  const marks = await owner.all(api.indicatorMarks.list, { query: { q: markQuery(value.ioc) } });
  const mark = marks.find(({ ioc }) => ioc === value.ioc);
  if (!mark)
    throw new Error('It has no mark of its own: a wider entry of the allow list covers it');
  await owner.call(api.indicatorMarks.remove, { params: { id: mark.id } });
  return `No longer marked: ${defang(value.ioc)}`;
}

/** The marks that would change how an indicator is treated. */
export function marksFor({ status, malicious }: Indicator): MarkKind[] {
  if (status === 'false-positive') return [];
  const harmless: MarkKind[] = malicious ? ['false-positive', 'allowed'] : [];
  return status === 'active' ? harmless : [...harmless, 'alert'];
}

const markAs = (kind: MarkKind, key: string, short?: string): RowAction<Indicator> => ({
  label: MARK_WORDS[kind].action,
  short,
  key,
  endpoint: api.indicatorMarks.create,
  applies: (indicator) => marksFor(indicator).includes(kind),
  run: (client, indicator) => markValue(client, kind, indicator),
});

export const MARK_ACTIONS: RowAction<Indicator>[] = [
  markAs('false-positive', 'f', 'False'),
  markAs('allowed', 'a'),
  markAs('alert', 'A'),
  {
    label: 'Undo the mark',
    short: 'Undo',
    key: 'u',
    endpoint: api.indicatorMarks.remove,
    applies: ({ status, reason }) =>
      status === 'active' ? reason !== null : status === 'allowed' || status === 'false-positive',
    run: unmarkValue,
  },
];

export const indicatorMarksView = defineView({
  title: 'Allow List',
  endpoint: api.indicatorMarks.list,
  id: (mark) => mark.id,
  empty: {
    title: 'Nothing is allowed or marked',
    hint: 'Allow your own domains and networks, so that no feed can raise an alert on them.',
    command: 'parapet ioc mark allowed example.com',
  },
  columns: [
    { title: 'Mark', cell: ({ kind }) => badge(MARK_WORDS[kind].badge), sort: 'kind' },
    {
      title: 'Value',
      cell: ({ ioc }) => observable(ioc, { defanged: true }),
      sort: 'ioc',
      priority: 'main',
    },
    { title: 'Note', cell: ({ note }) => text(note), narrowest: 12 },
    { title: 'By', cell: ({ markedBy }) => text(markedBy), sort: 'markedBy', priority: 'low' },
    { title: 'Marked', cell: ({ markedAt }) => ago(markedAt), sort: 'markedAt' },
  ],
  actions: [
    {
      label: 'Undo',
      key: 'u',
      endpoint: api.indicatorMarks.remove,
      async run(client, { id, ioc }) {
        await client.call(api.indicatorMarks.remove, { params: { id } });
        return `No longer marked: ${defang(ioc)}`;
      },
    },
  ],
});
