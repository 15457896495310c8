import {
  bestMatch,
  cellValue,
  indicatorsView,
  isMalicious,
  LOOKUP_COLUMNS,
  type View,
} from '@parapet/api-client';
import { toCsv, type LookupResult } from '@parapet/core';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/layout';
import { ViewTable } from '../../../ui/list/view-table';
import { LOOKUP_PARAMETER } from '../../../ui/observable';
import { saveFile } from '../../../ui/save-file';
import { useUrlState } from '../../../ui/url-state';
import { useMore } from './use-more';

const VIEW: View<LookupResult> = {
  title: 'Results',
  endpoint: indicatorsView.endpoint,
  empty: indicatorsView.empty,
  id: ({ value }) => value,
  columns: LOOKUP_COLUMNS,
};

/** What needs attention comes first: what is in the logs, what is listed, what was not read. */
function urgency(result: LookupResult): number {
  const match = bestMatch(result);
  if (!match) return result.type ? 0 : 1;
  return 2 + (isMalicious(result) ? 2 : 0) + (match.sightings ? 1 : 0);
}

function save(results: LookupResult[]): void {
  const rows = results.map((row) => LOOKUP_COLUMNS.map((column) => cellValue(column.cell(row))));
  saveFile('lookup.csv', 'text/csv', toCsv([LOOKUP_COLUMNS.map(({ title }) => title), ...rows]));
}

export function LookupResults({ results }: { results: LookupResult[] }): ReactElement {
  const url = useUrlState();
  const [shown, more] = useMore(results.toSorted((a, b) => urgency(b) - urgency(a)));
  const exporter = (
    <Button small variant="quiet" icon={Download} onClick={() => save(results)}>
      Export CSV
    </Button>
  );
  return (
    <>
      <Card title={VIEW.title} aside={exporter}>
        <ViewTable
          view={VIEW}
          items={shown}
          onOpen={({ value }) => url.set({ [LOOKUP_PARAMETER]: value })}
        />
      </Card>
      {more}
    </>
  );
}
