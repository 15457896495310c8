import { IMPORT_STATUS_BADGES, type Badge as BadgeValue } from '@parapet/api-client';
import {
  api,
  formatBytes,
  formatCount,
  pluralise,
  SAMPLE_IMPORT_FORMAT,
  type Import,
} from '@parapet/core';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Badge } from '../../ui/badge';
import { Button, IconButton } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { onDemand } from '../../ui/on-demand';
import { Progress } from '../../ui/progress';
import { ImportProblems } from './import-problems';
import styles from './imports.module.css';
import type { UploadState } from './upload';
import { hasEnded, type Upload, type Uploads } from './use-uploads';

const TimesForm = onDemand(() => import('./times-form'));
const ImportedSample = onDemand(() => import('../samples/imported-sample'));
const ImportedDump = onDemand(() => import('../memory/imported-dump'));

function stageBadge(state: UploadState): BadgeValue {
  if (state.stage === 'sending') return { label: 'Uploading', tone: 'info' };
  if (state.stage === 'dump') return { label: 'Uploaded', tone: 'good' };
  if (state.stage === 'stored') return IMPORT_STATUS_BADGES[state.import.status];
  return IMPORT_STATUS_BADGES[state.stage === 'waiting' ? 'queued' : state.stage];
}

function percentDone({ state, file }: Upload): number | null {
  if (state.stage === 'sending') return (state.sent / file.size) * 100;
  return state.stage === 'stored' ? state.import.progress * 100 : null;
}

function Result({ format, records, duplicates, skipped, alerts, sha256 }: Import): ReactElement {
  if (format === SAMPLE_IMPORT_FORMAT) return <ImportedSample sha256={sha256} />;
  const parts = [
    format,
    pluralise(records, 'record'),
    duplicates > 0 && `${formatCount(duplicates)} already stored`,
    skipped > 0 && `${formatCount(skipped)} skipped`,
  ];
  return (
    <p>
      {parts.filter(Boolean).join(' · ')} ·{' '}
      {alerts > 0 ? <Link to="/threats">{pluralise(alerts, 'alert')}</Link> : 'no alerts'}
    </p>
  );
}

function Entry(props: { upload: Upload; onCancel: () => void; add: Uploads['add'] }): ReactElement {
  const { upload, onCancel, add } = props;
  const { file, state } = upload;
  return (
    <li>
      <div className={styles.line}>
        <strong>{file.name}</strong>
        <Badge {...stageBadge(state)} />
      </div>
      {!hasEnded(upload) && (
        <div className={styles.working}>
          <Progress label={file.name} percent={percentDone(upload)} />
          <p>{formatBytes(file.size)}</p>
          <Button small variant="quiet" onClick={onCancel}>
            Cancel
          </Button>
        </div>
      )}
      {state.stage === 'stored' && state.import.status === 'done' && <Result {...state.import} />}
      {state.stage === 'stored' && <ImportProblems {...state.import} />}
      {state.stage === 'stored' && state.import.assumed.length > 0 && (
        <DialogButton
          small
          label={`Set the ${state.import.assumed.join(' or ')}`}
          description={`${file.name} is read again, and its events are replaced.`}
          // The same role as importing, but it does not ask for an organisation: that is settled.
          needs={api.imports.cancel}
          item={state.import}
          preload={TimesForm.preload}
        >
          {(close) => (
            <TimesForm
              file={file}
              of={state.import}
              onCancel={close}
              onDone={(times) => {
                add([file], state.import.organisationId, times);
                close();
              }}
            />
          )}
        </DialogButton>
      )}
      {state.stage === 'dump' && <ImportedDump id={state.id} />}
      {state.stage === 'failed' && <ImportProblems error={state.reason} />}
      {state.stage === 'failed' && state.isUnknown && (
        <Button
          small
          onClick={() => add([file], upload.organisation, { as: SAMPLE_IMPORT_FORMAT })}
        >
          Analyze as a Sample
        </Button>
      )}
    </li>
  );
}

export function ImportTray({ uploads, add, cancel, clearEnded }: Uploads): ReactElement | null {
  if (uploads.length === 0) return null;
  const ended = uploads.filter(hasEnded).length;
  return (
    <section aria-label="Imports" className={styles.tray}>
      <header className={styles.line}>
        <h2 aria-live="polite">
          {ended < uploads.length ? `Importing ${ended + 1} of ${uploads.length}` : 'Imports'}
        </h2>
        <IconButton
          small
          icon={X}
          label="Clear finished imports"
          disabled={ended === 0}
          onClick={clearEnded}
        />
      </header>
      <ul tabIndex={0}>
        {uploads.map((upload) => (
          <Entry key={upload.id} upload={upload} add={add} onCancel={() => cancel(upload)} />
        ))}
      </ul>
    </section>
  );
}
