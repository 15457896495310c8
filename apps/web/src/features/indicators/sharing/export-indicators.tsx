import { withheldSentence } from '@parapet/api-client';
import { queryKey, useClient } from '@parapet/api-client/react';
import { api, pluralise, type ExportFormat, type ExportSelection, type Tlp } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { DialogButton } from '../../../ui/dialog-button';
import { SelectField } from '../../../ui/form/fields';
import styles from '../../../ui/form/form.module.css';
import { Notice } from '../../../ui/notice';
import { InChosenOrganisation } from '../../../ui/organisation-choice';
import { saveLink } from '../../../ui/save-file';
import { Loaded } from '../../../ui/states';
import { useViewer } from '../../../ui/viewer';
import { AUDIENCE_FIELD } from './tlp-options';

type Filter = Pick<ExportSelection, 'q' | 'sighted'>;

const { download, count } = api.indicatorExports;
const FORMATS: Record<ExportFormat, string> = {
  stix: 'STIX 2.1 bundle',
  misp: 'MISP event',
  csv: 'CSV',
};
const EXTENTS = { malicious: 'Only the malicious', all: 'Every status' };

function ExportForm({ filter, close }: { filter: Filter; close: () => void }): ReactElement {
  const org = useViewer().identity.organisation.id;
  const [format, setFormat] = useState('stix');
  const [audience, setAudience] = useState<Tlp>('green');
  const [extent, setExtent] = useState('malicious');
  const query = { ...filter, audience, all: extent === 'all' ? ('true' as const) : undefined };
  const client = useClient();
  // No push tells of a change in it, so it is counted afresh each time.
  const counted = useQuery({
    queryKey: queryKey(count, query),
    queryFn: ({ signal }) => client.call(count, { query, signal }),
    gcTime: 0,
  });

  // The browser streams the link to disk by itself.
  function save(): void {
    const given = Object.entries({ ...query, format, org }).filter(([, value]) => value);
    saveLink('', `${download.path}?${new URLSearchParams(given as string[][])}`);
    close();
  }

  return (
    <div className={styles.form}>
      <SelectField
        name="format"
        label="Format"
        options={FORMATS}
        value={format}
        onChange={({ target }) => setFormat(target.value)}
      />
      <SelectField
        {...AUDIENCE_FIELD}
        value={audience}
        onChange={({ target }) => setAudience(target.value as Tlp)}
      />
      <SelectField
        name="extent"
        label="Include"
        options={EXTENTS}
        value={extent}
        onChange={({ target }) => setExtent(target.value)}
      />
      <Loaded query={counted}>
        {(total) => (
          <Notice tone="info">
            The file will hold {pluralise(total.exported, 'indicator')}.{' '}
            {withheldSentence(total, audience)}
          </Notice>
        )}
      </Loaded>
      <div className={styles.buttons}>
        <Button onClick={close}>Cancel</Button>
        <Button variant="primary" disabled={!counted.data?.exported} onClick={save}>
          Download
        </Button>
      </div>
    </div>
  );
}

export function ExportIndicatorsButton(filter: Filter): ReactElement {
  const { seesAll } = useViewer();
  return (
    <DialogButton
      small
      variant="quiet"
      icon={Download}
      label="Export"
      description={filter.q || filter.sighted ? 'The indicators that match the filter.' : undefined}
      needs={download}
    >
      {(close) => {
        const form = <ExportForm filter={filter} close={close} />;
        return seesAll ? (
          <InChosenOrganisation needs={download}>{form}</InChosenOrganisation>
        ) : (
          form
        );
      }}
    </DialogButton>
  );
}
