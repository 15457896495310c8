import { csvRows, toCsv } from '@parapet/core';
import type { Disclosed, IndicatorWriter } from './writer';

const COLUMNS: Record<string, (item: Disclosed) => string | number | boolean | null> = {
  type: ({ type }) => type,
  value: ({ ioc }) => ioc,
  to_ids: ({ malicious }) => malicious,
  confidence: ({ confidence }) => `${Math.round(confidence * 100)}%`,
  tlp: ({ tlp }) => tlp,
  first_seen: ({ firstSeen }) => firstSeen,
  last_seen: ({ lastSeen }) => lastSeen,
  expires: ({ expiresAt }) => expiresAt,
  tags: ({ tags }) => tags.join(', '),
  group: ({ group }) => group,
  sources: ({ sources }) => sources.join(', '),
  note: ({ note }) => note,
};

export const csvWriter: IndicatorWriter = {
  mediaType: 'text/csv; charset=utf-8',
  extension: 'csv',
  async *write(pages) {
    yield toCsv([Object.keys(COLUMNS)]);
    const cells = Object.values(COLUMNS);
    for await (const page of pages)
      yield csvRows(page.map((item) => cells.map((cell) => String(cell(item) ?? ''))));
  },
};
