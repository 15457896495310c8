import { BACKUP_INTERVAL_LABELS, backupFacts, backupsView } from '@parapet/api-client';
import { useCall, useClient, useWrite } from '@parapet/api-client/react';
import {
  api,
  DEMO_HAS_NO_BACKUPS,
  fillPath,
  localZoneName,
  type Backup,
  type BackupStatus,
} from '@parapet/core';
import { DatabaseBackup, Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { InputField, SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Card, Pair, Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Notice } from '../../ui/notice';
import { saveLink } from '../../ui/save-file';
import { Loaded } from '../../ui/states';
import { toast, toastFailure } from '../../ui/toast';

function Status({ status }: { status: BackupStatus }): ReactElement {
  const start = useWrite(api.backups.start);
  const busy = status.running || start.isPending;
  const fault = status.lastError ?? status.folderError;
  function backUp(): void {
    if (!busy) start.mutate({}, { onError: (error) => toastFailure('Could not back up', error) });
  }
  return (
    <Card
      padded
      title="Status"
      aside={
        <Button small icon={DatabaseBackup} aria-disabled={busy} onClick={backUp}>
          {busy ? 'Backing Up...' : 'Back Up Now'}
        </Button>
      }
    >
      {fault && <Notice tone="critical">{fault}</Notice>}
      <Facts facts={backupFacts(status)} />
    </Card>
  );
}

function Schedule({ status }: { status: BackupStatus }): ReactElement {
  return (
    <Card padded title="Schedule">
      <Form
        endpoint={api.backups.schedule}
        submit="Save Schedule"
        pending="Saving..."
        onDone={() => toast({ title: 'Saved the schedule' })}
      >
        <Pair>
          <SelectField
            name="every"
            label="How often"
            options={BACKUP_INTERVAL_LABELS}
            defaultValue={status.every}
          />
          <InputField
            name="keep"
            label="Backups to keep"
            type="number"
            defaultValue={status.keep}
          />
          <InputField name="at" label="Time of day" placeholder="03:00" defaultValue={status.at} />
          <InputField
            name="timeZone"
            label="Time zone"
            defaultValue={status.every === 'off' ? localZoneName() : status.timeZone}
          />
        </Pair>
      </Form>
    </Card>
  );
}

function DownloadButton({ backup, small }: { backup: Backup; small?: boolean }): ReactElement {
  const client = useClient();
  // The browser streams the link to disk by itself, and would hide a refusal; so ask first.
  const download = (): Promise<void> =>
    client.call(api.backups.get, { params: { id: backup.id } }).then(
      ({ id, file }) =>
        saveLink(
          file,
          fillPath(api.backups.download, () => id),
        ),
      (error: unknown) => toastFailure('Could not download', error),
    );
  return (
    <Button small={small} icon={Download} onClick={() => void download()}>
      Download
    </Button>
  );
}

function Backups(): ReactElement {
  const query = useCall(api.backups.status);
  return (
    <Sections>
      <Loaded query={query}>
        {(status) => (
          <Pair>
            <Status status={status} />
            <Schedule status={status} />
          </Pair>
        )}
      </Loaded>
      <Section title="In the backup folder">
        <ViewList
          view={backupsView}
          noun="Backup"
          example="kind:scheduled"
          buttons={(backup) => <DownloadButton small backup={backup} />}
          extraActions={(backup) => <DownloadButton backup={backup} />}
        />
      </Section>
    </Sections>
  );
}

export function BackupsTab(): ReactElement {
  return (
    <Loaded query={useCall(api.system.info)}>
      {({ demo }) => (demo ? <Notice tone="info">{DEMO_HAS_NO_BACKUPS}.</Notice> : <Backups />)}
    </Loaded>
  );
}
