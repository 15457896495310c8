import { subjectPath } from '@parapet/api-client';
import { addressValue, quoteQueryValue, type AlertDetail } from '@parapet/core';
import { BellOff, Radar, Server, Target, User, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { Row, Section } from '../../ui/layout';
import { CaseLink } from '../cases/case-link';
import { alertsPath } from './alerts-path';

function link(icon: LucideIcon, label: string, to: string): ReactElement {
  return (
    <LinkButton key={to} small icon={icon} to={to}>
      {label}
    </LinkButton>
  );
}

/** A model that reads traffic knows a host only by its address. */
function hostsOf({ hosts, source, explanation }: AlertDetail): string[] {
  const isAddress = explanation && source && addressValue(source) !== undefined;
  return isAddress ? [...new Set([...hosts, source])] : hosts;
}

/** Where to go from an alert: its case, hosts, users, techniques and detector. */
export function AlertLinks({ alert }: { alert: AlertDetail }): ReactElement {
  const { caseId, users, techniques, detector, suppressionId } = alert;
  const ofDetector = new URLSearchParams({
    tab: 'defense',
    q: `id:${quoteQueryValue(detector)}`,
    selected: detector,
  });
  return (
    <Section title="Related">
      <Row>
        {caseId && <CaseLink id={caseId} />}
        {hostsOf(alert).map((name) =>
          link(Server, `Host ${name}`, subjectPath({ kind: 'host', name })),
        )}
        {users.map((name) => link(User, `User ${name}`, subjectPath({ kind: 'user', name })))}
        {techniques.map((id) =>
          link(Target, `Technique ${id}`, alertsPath(`techniques:${quoteQueryValue(id)}`, 'all')),
        )}
        {link(Radar, 'Its detector', `/threats?${ofDetector}`)}
        {suppressionId &&
          link(BellOff, 'Its suppression', `/threats?tab=suppressions&selected=${suppressionId}`)}
      </Row>
    </Section>
  );
}
