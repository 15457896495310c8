import { code, columnFacts, importsView, quantity, text } from '@parapet/api-client';
import type { Import } from '@parapet/core';
import type { ReactElement } from 'react';
import { Facts } from '../../ui/facts';
import { ViewList } from '../../ui/list/view-list';
import { ImportButton } from './import-button';
import { ImportProblems } from './import-problems';

function details(entry: Import): ReactElement {
  return (
    <>
      <Facts
        facts={{
          ...columnFacts(importsView, entry),
          'Already stored': quantity(entry.duplicates || null),
          'Brought by': text(entry.createdBy),
          'SHA-256': code(entry.sha256),
        }}
      />
      <ImportProblems {...entry} />
    </>
  );
}

export function ImportedFiles(): ReactElement {
  return (
    <ViewList
      view={importsView}
      noun="Imported file"
      details={details}
      example="status:failed"
      emptyAction={<ImportButton variant="primary" label="Import files" />}
    />
  );
}
