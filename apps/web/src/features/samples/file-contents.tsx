import { stringsTable } from '@parapet/api-client';
import { useCallOnce } from '@parapet/api-client/react';
import { api, formatCount, pluralise, type FileReport } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { Muted, Stack } from '../../ui/layout';
import { Loaded } from '../../ui/states';
import { HexView, useByteWindow } from '../reports/hex-view';
import { PartTable } from '../reports/parts';
import { TypedValue } from '../reports/typed-value';

const MOST_STRINGS = 2000;
const LONGEST_SEARCH = 200;

interface FileProps {
  /** Of the analysis. */
  id: string;
  file: FileReport;
}

export function FileBytes({ id, file }: FileProps): ReactElement {
  const bytes = useCallOnce(api.malwareAnalyses.bytes, {
    params: { id, index: String(file.index) },
    query: useByteWindow(file.size),
  });
  return <HexView size={file.size} matches={file.matches} bytes={bytes} />;
}

export function FileStrings({ id, file }: FileProps): ReactElement {
  const [contains, setContains] = useState('');
  const found = useCallOnce(api.malwareAnalyses.strings, {
    params: { id, index: String(file.index) },
    query: { contains: contains || undefined, limit: MOST_STRINGS },
  });
  return (
    <Stack>
      <TypedValue
        label="Strings that hold"
        submit="Search"
        maxLength={LONGEST_SEARCH}
        onSubmit={setContains}
      />
      <Loaded query={found}>
        {({ total, strings }) => (
          <>
            <Muted>
              {pluralise(total, 'string')}
              {contains && ` with "${contains}"`}
              {total > strings.length &&
                `. Search to reach those past the first ${formatCount(strings.length)}.`}
            </Muted>
            {total > 0 && <PartTable hasHex label="Strings" table={stringsTable(strings)} />}
          </>
        )}
      </Loaded>
    </Stack>
  );
}
