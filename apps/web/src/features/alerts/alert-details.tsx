import {
  alertStatusBadge,
  alertsView,
  code,
  countryCell,
  observable,
  quantity,
  severityBadge,
  text,
  time,
  type Cell,
} from '@parapet/api-client';
import { formatCount, formatPercent, formatTime, type AlertDetail } from '@parapet/core';
import { Crosshair } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { LinkButton } from '../../ui/button';
import { CountryCredit } from '../../ui/country-credit';
import { Facts } from '../../ui/facts';
import { huntPath } from '../../ui/hunt-link';
import { Card, Muted, Row, Section, Stack } from '../../ui/layout';
import { useOwnerCell } from '../../ui/list/organisation-column';
import { ActionButtons } from '../../ui/list/row-actions';
import { Evidence } from '../events/evidence';
import styles from './alerts.module.css';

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
        Country: countryCell(alert),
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

export default function AlertDetails({ alert }: { alert: AlertDetail }): ReactElement {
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
        {alert.country && <CountryCredit />}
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
