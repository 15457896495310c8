import type { ReactElement } from 'react';
import { AddSourceButton } from '../features/sources/add-source';
import { Presets } from '../features/sources/presets';
import { SourceList } from '../features/sources/source-list';
import { Sections } from '../ui/layout';
import { Page } from '../ui/page';

export default function SourcesPage(): ReactElement {
  return (
    <Page
      title="Sources"
      description="Feeds and services that are fetched on a schedule. When one fails, what it gave is kept and marked stale."
      actions={<AddSourceButton />}
    >
      <Sections>
        <SourceList />
        <Presets />
      </Sections>
    </Page>
  );
}
