import { api } from '@parapet/core';
import { ClipboardPaste, ScanSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../../ui/dialog-button';
import { BulkLookup } from './bulk-lookup';
import { PasteReport } from './paste-report';

export function PasteButtons(): ReactElement {
  return (
    <>
      <DialogButton roomy icon={ScanSearch} label="Bulk Lookup" needs={api.indicators.lookUpMany}>
        {() => <BulkLookup />}
      </DialogButton>
      <DialogButton
        roomy
        variant="primary"
        icon={ClipboardPaste}
        label="Paste a Report"
        needs={api.imports.create}
      >
        {() => <PasteReport />}
      </DialogButton>
    </>
  );
}
