import { useClient } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { saveFile } from '../../ui/save-file';
import { toastFailure } from '../../ui/toast';

export function ExportSitesButton(): ReactElement {
  const client = useClient();
  const save = (): void => {
    client.call(api.siteFiles.export).then(
      ({ yaml }) => saveFile('websites.yaml', 'application/yaml', yaml),
      (error: unknown) => toastFailure('Nothing was exported', error),
    );
  };
  return (
    <Button icon={Download} onClick={save}>
      Export YAML
    </Button>
  );
}
