import {
  outcomeBadge,
  revealed,
  severityBadge,
  type Badge as BadgeValue,
  type InFile,
} from '@parapet/api-client';
import { formatCount, type AnalysisStep, type FileReport, type Reason } from '@parapet/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Row, Section } from '../../ui/layout';
import { useUrlState } from '../../ui/url-state';
import { ALERT_PARAMETER } from '../alerts/alert-panel';
import styles from './reports.module.css';

const SHOWN_AT_FIRST = 6;

export function Verdict(props: {
  badge: BadgeValue;
  sentence: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className={styles.verdict} data-tone={props.badge.tone} role="status">
      <Row>
        <Badge {...props.badge} />
      </Row>
      <p>{props.sentence}</p>
      {props.children}
    </div>
  );
}

export function OpenAlert({ id }: { id: string | null | undefined }): ReactNode {
  const url = useUrlState();
  return (
    id && (
      <Button variant="primary" onClick={() => url.set({ [ALERT_PARAMETER]: id })}>
        Open the Alert
      </Button>
    )
  );
}

interface Remark {
  badge: BadgeValue;
  message: string;
  notes: (string | null)[];
  file?: FileReport;
}

function Remarks({ title, remarks }: { title: string; remarks: Remark[] }): ReactNode {
  const url = useUrlState();
  const [showsAll, setShowsAll] = useState(false);
  if (remarks.length === 0) return null;
  const toggle = remarks.length > SHOWN_AT_FIRST && (
    <Button small variant="quiet" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? 'Show Fewer' : `Show All ${formatCount(remarks.length)}`}
    </Button>
  );
  const shown = showsAll ? remarks : remarks.slice(0, SHOWN_AT_FIRST);
  return (
    <Section title={title} aside={toggle}>
      <ul aria-label={title} className={styles.reasons}>
        {shown.map(({ badge, message, notes, file }, at) => (
          <li key={at}>
            <Badge {...badge} />
            <div>
              {revealed(message)}
              <small>
                {notes.filter(Boolean).join(' · ')}
                {file && ' in '}
                {file && (
                  <button
                    type="button"
                    className={styles.link}
                    onClick={() => url.set({ file: String(file.index), at: null })}
                  >
                    {revealed(file.name)}
                  </button>
                )}
              </small>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** What speaks against a file or a dump, and what could not be looked at. */
export function Grounds(props: {
  reasons: InFile<Reason>[];
  unfinished: InFile<AnalysisStep>[];
}): ReactElement {
  const reasons = props.reasons.map(({ severity, message, step, techniques, file }) => ({
    badge: severityBadge(severity),
    message,
    notes: [...techniques, step],
    file,
  }));
  const steps = props.unfinished.map((step) => ({
    badge: outcomeBadge(step),
    message: step.detail ?? step.name,
    notes: [step.name],
    file: step.file,
  }));
  return (
    <>
      <Remarks title="Reasons" remarks={reasons} />
      <Remarks title="Steps that did not finish" remarks={steps} />
    </>
  );
}
