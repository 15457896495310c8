import { changesSomething } from '@parapet/api-client';
import { useWrite } from '@parapet/api-client/react';
import { api, messageOf } from '@parapet/core';
import { FileUp } from 'lucide-react';
import { useCallback, useRef, useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Muted, Row, Stack } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { useFileDrop } from '../imports/use-file-drop';
import { ImportReport } from './import-report';
import styles from './site-files.module.css';

// The status has the dialog ask for an organisation, as for anything new.
const NEEDS = { ...api.siteFiles.import, status: 201 } as const;

interface Chosen {
  main: File;
  wal?: File;
}

/** One file; a database may bring its -wal and -shm along. */
function chosenAmong(files: File[]): Chosen | null {
  const [main, ...others] = files.filter(({ name }) => !/-(wal|shm)$/.test(name));
  const wal = files.find(({ name }) => name.endsWith('-wal'));
  return main && others.length === 0 ? { main, wal } : null;
}

function ImportSites({ onDone }: { onDone: () => void }): ReactElement {
  const [chosen, setChosen] = useState<Chosen | null>();
  const { mutate, reset, data: report, error, isPending } = useWrite(api.siteFiles.import);
  const picker = useRef<HTMLInputElement>(null);
  const send = useCallback(
    ({ main, wal }: Chosen, dryRun: boolean) =>
      mutate({ query: { dryRun, walBytes: wal?.size }, file: wal ? new Blob([wal, main]) : main }),
    [mutate],
  );
  const choose = useCallback(
    (files: File[]) => {
      const found = chosenAmong(files);
      setChosen(found);
      if (found) send(found, true);
      else reset();
    },
    [send, reset],
  );
  const dragging = useFileDrop(choose, { exclusive: true });

  return (
    <Stack>
      <div className={styles.drop} data-dragging={dragging}>
        <Button icon={FileUp} disabled={isPending} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <Muted>{chosen?.main.name ?? 'or drop it here. With kuma.db, take kuma.db-wal too.'}</Muted>
      </div>
      {chosen === null && (
        <Notice tone="critical">Choose one file, or a database with its -wal file.</Notice>
      )}
      {isPending && <Notice tone="neutral">Reading {chosen?.main.name}…</Notice>}
      {error && <Notice tone="critical">{messageOf(error)}</Notice>}
      {report && <ImportReport report={report} />}
      <Row>
        {chosen && report?.dryRun && report.items.some(changesSomething) && (
          <Button variant="primary" onClick={() => send(chosen, false)}>
            Import
          </Button>
        )}
        <Button onClick={onDone}>{report && !report.dryRun ? 'Done' : 'Cancel'}</Button>
      </Row>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) choose([...target.files]);
          target.value = '';
        }}
      />
    </Stack>
  );
}

export function ImportSitesButton(): ReactElement {
  return (
    <DialogButton
      label="Import Websites"
      description="From Uptime Kuma's backup or database, Gatus's or Parapet's YAML, a CSV or a list of addresses. You see what would happen first."
      icon={FileUp}
      needs={NEEDS}
    >
      {(close) => <ImportSites onDone={close} />}
    </DialogButton>
  );
}
