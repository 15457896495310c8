import {
  analysisHasEnded,
  DETONATION_WARNING,
  malwareAnalysesView,
  removeAnalysis,
  repeatAnalysis,
  runsSamples,
} from '@parapet/api-client';
import { usePage, useWrite } from '@parapet/api-client/react';
import {
  api,
  ARCHIVE_PASSWORD,
  fillPath,
  type MalwareAnalysis,
  type MalwareAnalysisDetail,
} from '@parapet/core';
import { Box, Download, KeyRound } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { InputField, SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Row } from '../../ui/layout';
import { ActionButtons } from '../../ui/list/row-actions';
import { saveLink } from '../../ui/save-file';
import { toast, toastFailure } from '../../ui/toast';
import { useMay } from '../../ui/viewer';
import { OpenAlert } from '../reports/verdict';

const MOST_ENVIRONMENTS = 500;
const DELETING = { ...malwareAnalysesView, actions: [removeAnalysis] };

interface ActionProps {
  analysis: MalwareAnalysisDetail;
  /** Shows the analysis that was started. */
  onStarted: (started: MalwareAnalysis) => void;
}

function Repeat({ analysis, onStarted }: ActionProps): ReactNode {
  const { endpoint, label } = repeatAnalysis;
  const repeat = useWrite(api.malwareAnalyses.repeat);
  if (!useMay()(endpoint, analysis) || !repeatAnalysis.applies?.(analysis)) return null;
  const params = { id: analysis.id };
  const onError = (error: Error): void => toastFailure(`${label} failed`, error);
  const isLocked = analysis.files.some(({ steps }) =>
    steps.some(({ outcome }) => outcome === 'blocked'),
  );
  return (
    <>
      <Button
        onClick={() => repeat.mutate({ params, body: {} }, { onSuccess: onStarted, onError })}
      >
        {label}
      </Button>
      {isLocked && (
        <DialogButton
          icon={KeyRound}
          label="Try a Password"
          description={`The file is analyzed again, and its archives are tried with this as well as "${ARCHIVE_PASSWORD}".`}
          needs={{ access: endpoint.access }}
        >
          {(close) => (
            <Form
              endpoint={api.malwareAnalyses.repeat}
              params={params}
              submit="Analyze"
              pending="Starting..."
              onCancel={close}
              onDone={(started) => {
                close();
                onStarted(started);
              }}
            >
              <InputField name="password" label="Password" hint="Often in the mail that bore it" />
            </Form>
          )}
        </DialogButton>
      )}
    </>
  );
}

function Detonate({ analysis, onStarted }: ActionProps): ReactNode {
  const listed = usePage(api.sandboxEnvironments.list, { limit: MOST_ENVIRONMENTS });
  const machines = listed.data?.items.filter(runsSamples) ?? [];
  if (machines.length === 0) return null;
  const options = machines.map(({ id, name, status }) => [id, `${name} (${status})`]);
  return (
    <DialogButton
      icon={Box}
      label="Run in a Sandbox"
      description={DETONATION_WARNING}
      // The sample has its organisation already.
      needs={{ access: api.malwareAnalyses.detonate.access }}
      item={analysis}
    >
      {(close) => (
        <Form
          endpoint={api.malwareAnalyses.detonate}
          params={{ id: analysis.id }}
          submit="Send"
          pending="Sending..."
          onCancel={close}
          onDone={(started) => {
            close();
            onStarted(started);
          }}
        >
          <SelectField
            name="environmentId"
            label="Machine"
            options={Object.fromEntries(options) as Record<string, string>}
          />
        </Form>
      )}
    </DialogButton>
  );
}

function download({ id, organisationId }: MalwareAnalysis): void {
  saveLink('', `${fillPath(api.malwareAnalyses.download, () => id)}?org=${organisationId}`);
  toast({ title: `The zip's password is "${ARCHIVE_PASSWORD}"` });
}

export function AnalysisActions(props: ActionProps & { onDeleted: () => void }): ReactElement {
  const { analysis, onDeleted } = props;
  const mayDownload = useMay()(api.malwareAnalyses.download, analysis);
  return (
    <Row>
      <OpenAlert id={analysis.alertId} />
      {analysis.stored && analysisHasEnded(analysis) && <Detonate {...props} />}
      <Repeat {...props} />
      {analysis.stored && mayDownload && (
        <Button icon={Download} onClick={() => download(analysis)}>
          Download Zip
        </Button>
      )}
      <ActionButtons view={DELETING} item={analysis} onDeleted={onDeleted} />
    </Row>
  );
}
