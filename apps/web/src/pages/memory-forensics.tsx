import { MEMORY_COUNTERS } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { SelectedAlert } from '../features/alerts/alert-panel';
import { SelectedDump } from '../features/memory/dump-panel';
import { Dumps, Results, UploadDump } from '../features/memory/lists';
import { ServerFolder } from '../features/memory/server-folder';
import { Counters } from '../ui/counters';
import { Page } from '../ui/page';
import { Tabs, type Tab } from '../ui/tabs';

const TABS: Tab[] = [
  { id: 'dumps', label: 'Memory Dumps', content: Dumps },
  { id: 'results', label: 'Analysis Results', content: Results },
];

export default function MemoryForensicsPage(): ReactElement {
  return (
    <Page
      title="Memory Forensics"
      description="Any dump is scanned with your rules and indicators. Volatility's output adds its processes."
      actions={
        <>
          <ServerFolder />
          <UploadDump primary />
        </>
      }
    >
      <Counters counters={MEMORY_COUNTERS} summary={useCall(api.memoryDumps.summary)} />
      <Tabs tabs={TABS} />
      <SelectedDump />
      <SelectedAlert />
    </Page>
  );
}
