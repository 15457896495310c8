import {
  alertStatusBadge,
  alertsView,
  code,
  observable,
  quantity,
  severityBadge,
  text,
  time,
  type Cell,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatCount, formatPercent, formatTime, type AlertDetail } from '@parapet/core';
import { Crosshair } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { LinkButton } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { huntPath } from '../../ui/hunt-link';
import { Card, Muted, Row, Section, Stack } from '../../ui/layout';
import { useOwnerCell } from '../../ui/list/organisation-column';
import { ActionButtons } from '../../ui/list/row-actions';
import { SidePanel } from '../../ui/modal';
import { Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { Evidence } from '../events/evidence';
import styles from './alerts.module.css';

/** The URL parameter that holds the id of the open alert. */
export const ALERT_PARAMETER = 'alert';

function step(at: string | null, by: string | null): Cell {
  return text(at && `${formatTime(at)}${by ? ` by ${by}` : ''}`);
}

function AlertFacts({ alert }: { alert: AlertDetail }): ReactElement {
  const ownerCell = useOwnerCell();
  return (
    <Facts
      facts={{
        Organisation: ownerCell(alert),
        Type: text(alert.category),
        Source: observable(alert.source),
        Target: observable(alert.target),
        Signature:
          alert.detector === 'indicator'
            ? observable(alert.signature, { defanged: true })
            : code(alert.signature),
        Confidence: quantity(alert.confidence, (share) => formatPercent(share * 100)),
        Detector: text(alert.detector),
        Count: quantity(alert.count),
        'First seen': time(alert.firstSeen),
        'Last seen': time(alert.lastSeen),
        Detected: time(alert.detectedAt),
        Acknowledged: step(alert.acknowledgedAt, alert.acknowledgedBy),
        Closed: step(alert.closedAt, alert.closedBy),
      }}
    />
  );
}

function AlertDetails({ alert }: { alert: AlertDetail }): ReactElement {
  const { evidence, count, query } = alert;
  return (
    <>
      <Stack>
        <Row>
          <Badge {...severityBadge(alert.severity)} />
          <Badge {...alertStatusBadge(alert)} />
        </Row>
        <p>{alert.description}</p>
        <Row>
          <ActionButtons view={alertsView} item={alert} />
        </Row>
      </Stack>
      <Card padded>
        <AlertFacts alert={alert} />
      </Card>
      <Section title="Recommendations">
        <ol className={styles.recommendations}>
          {alert.recommendations.map((advice) => (
            <li key={advice}>{advice}</li>
          ))}
        </ol>
      </Section>
      <Section
        title="Evidence"
        aside={
          <Row>
            {evidence.length > 0 && evidence.length < count && (
              <Muted>
                {evidence.length} of {formatCount(count)}
              </Muted>
            )}
            {query && (
              <LinkButton small icon={Crosshair} to={huntPath(query)}>
                Hunt these events
              </LinkButton>
            )}
          </Row>
        }
      >
        {evidence.length > 0 ? (
          <Card>
            <Evidence events={evidence} />
          </Card>
        ) : (
          <Muted>This alert cites no events.</Muted>
        )}
      </Section>
    </>
  );
}

function AlertPanel({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const alert = useCall(api.alerts.get, { params: { id } });
  return (
    <SidePanel title={alert.data?.title ?? 'Alert'} onClose={onClose}>
      <Loaded query={alert}>{(detail) => <AlertDetails alert={detail} />}</Loaded>
    </SidePanel>
  );
}

/** The side panel of whichever alert the URL names. */
export function SelectedAlert(): ReactElement | null {
  const url = useUrlState();
  const id = url.get(ALERT_PARAMETER);
  return id ? <AlertPanel id={id} onClose={() => url.set({ [ALERT_PARAMETER]: null })} /> : null;
}
