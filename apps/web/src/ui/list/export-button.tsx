import { cellValue, type ApiClient, type Column } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { formatCount, pluralise, toCsv } from '@parapet/core';
import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../button';
import { saveFile } from '../save-file';
import { toast, toastFailure } from '../toast';
import { useColumns } from './organisation-column';
import type { List } from './use-list';

const MAX_EXPORT_ROWS = 100_000;

async function exportList<Item>(
  client: ApiClient,
  { view, query, page }: List<Item>,
  columns: readonly Column<Item>[],
  onProgress: (rows: number) => void,
): Promise<number> {
  if ((page.data?.total ?? 0) > MAX_EXPORT_ROWS) {
    throw new Error(
      `An export holds at most ${formatCount(MAX_EXPORT_ROWS)} rows. Filter the list first.`,
    );
  }
  const rows: string[][] = [];
  for await (const item of client.items(view.endpoint, {
    query: { ...query, purpose: 'export' },
  })) {
    rows.push(columns.map((column) => cellValue(column.cell(item as Item))));
    onProgress(rows.length);
  }
  const name = `${view.title.toLowerCase().replaceAll(' ', '-')}.csv`;
  saveFile(name, 'text/csv', toCsv([columns.map(({ title }) => title), ...rows]));
  return rows.length;
}

/** Saves every row that the filter matches, not only the page in view. */
export function ExportButton<Item>({ list }: { list: List<Item> }): ReactElement {
  const client = useClient();
  const columns = useColumns(list.view, list.page.data?.items ?? []);
  const [fetched, setFetched] = useState<number | null>(null);

  function start(): void {
    setFetched(0);
    exportList(client, list, columns, setFetched)
      .then((rows) => toast({ title: `Exported ${pluralise(rows, 'row')}` }))
      .catch((error: unknown) => toastFailure('Could not export', error))
      .finally(() => setFetched(null));
  }

  return (
    <Button small variant="quiet" icon={Download} disabled={fetched !== null} onClick={start}>
      {fetched === null ? 'Export CSV' : `Exporting ${formatCount(fetched)}...`}
    </Button>
  );
}
