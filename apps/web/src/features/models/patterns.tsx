import { findingConfidence, detectionsView, quantity, severityBadge } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatCount, type ThreatPattern } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { ViewAll } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { Card, Muted, Row, Section, Sections, Stack } from '../../ui/layout';
import { Observable } from '../../ui/observable';
import { Empty, Loaded } from '../../ui/states';
import { alertsPath } from '../alerts/alerts-path';
import styles from '../alerts/figures.module.css';

const KINDS = [
  { kind: 'chain', title: 'One source, several models' },
  { kind: 'behaviour', title: 'By behaviour' },
] as const;

function Pattern(pattern: ThreatPattern): ReactElement {
  const { name, description, severity, confidence, indicators, alerts, query } = pattern;
  return (
    <Card
      padded
      title={name}
      aside={
        <Row>
          <Badge {...severityBadge(severity)} />
          <ViewAll to={alertsPath(query, 'unclosed')} what={`alerts of ${name}`} />
        </Row>
      }
    >
      <Stack>
        <p>{description}</p>
        <Facts facts={{ Alerts: quantity(alerts), Confidence: findingConfidence(confidence) }} />
        <Row>
          <Muted>Indicators</Muted>
          {indicators.map((value, at) => (
            <span key={value}>
              <Observable value={value} defanged />
              {at < indicators.length - 1 && ','}
            </span>
          ))}
        </Row>
      </Stack>
    </Card>
  );
}

export function Patterns(): ReactElement {
  return (
    <Loaded query={useCall(api.models.patterns)}>
      {({ patterns, considered, total }) => (
        <Sections>
          {patterns.length === 0 && (
            <Card>
              <Empty
                title="No patterns"
                hint="The models' unclosed alerts are grouped here, by source and by behaviour."
                command={detectionsView.empty.command}
              />
            </Card>
          )}
          {KINDS.map(({ kind, title }) => {
            const own = patterns.filter((pattern) => pattern.kind === kind);
            return (
              own.length > 0 && (
                <Section key={kind} title={title}>
                  <div className={styles.cards}>
                    {own.map((pattern) => (
                      <Pattern key={pattern.id} {...pattern} />
                    ))}
                  </div>
                </Section>
              )
            );
          })}
          {considered < total && (
            <Muted>
              Drawn from the newest {formatCount(considered)} of {formatCount(total)} unclosed
              alerts.
            </Muted>
          )}
        </Sections>
      )}
    </Loaded>
  );
}
