import { followImport, lookUpAll, type ApiClient } from '@parapet/api-client';
import { api, toCsv, type ExtractedValue, type Import, type LookupResult } from '@parapet/core';

export interface Report {
  name: string;
  /** Empty for none. */
  tlp: string;
  values: ExtractedValue[];
}

export interface KeptReport {
  imported: Import;
  results: LookupResult[];
  /** How many events there were to match, if they could be counted. */
  events: number | null;
}

/** What was ticked goes in as any file does, and is matched against the stored events on the way. */
export async function keepReport(client: ApiClient, report: Report): Promise<KeptReport> {
  const { name, tlp, values } = report;
  const rows = values.map(({ type, value }) => [type, value, tlp]);
  const file = new Blob([toCsv([['type', 'value', 'tlp'], ...rows])]);
  const started = await client.call(api.imports.create, {
    query: { name, as: 'indicators' },
    file,
  });
  const imported = await followImport(client, started);
  if (imported.status !== 'done') throw new Error(imported.error ?? 'The import was cancelled');
  const written = values.map(({ value }) => value);
  const { events } = await client.call(api.metrics.get);
  return { imported, results: await lookUpAll(client, written), events };
}
