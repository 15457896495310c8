import { alertStatusBadge, quantity, severityBadge, time } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api, huntForIndicator, quoteQueryValue, type Alert, type Indicator } from '@parapet/core';
import { Crosshair } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Badge } from '../../../ui/badge';
import { LinkButton } from '../../../ui/button';
import { Facts } from '../../../ui/facts';
import { huntPath } from '../../../ui/hunt-link';
import { Card, Muted, Section } from '../../../ui/layout';
import { RowItem, Rows } from '../../../ui/rows';
import { Loaded } from '../../../ui/states';
import { Ago } from '../../../ui/time';
import { ALERT_PARAMETER } from '../../alerts/alert-panel';

const ALERTS_SHOWN = 5;

function ItsAlerts({ ioc }: { ioc: string }): ReactElement {
  const navigate = useNavigate();
  const q = `detector:indicator and signature:${quoteQueryValue(ioc)}`;
  const filter = { q, status: 'all' } as const;
  const open = ({ id }: Alert): void =>
    void navigate(`/threats?${new URLSearchParams({ ...filter, [ALERT_PARAMETER]: id })}`);
  return (
    <Loaded query={usePage(api.alerts.list, { ...filter, limit: ALERTS_SHOWN })}>
      {({ items }) =>
        items.length > 0 && (
          <Card>
            <Rows>
              {items.map((alert) => (
                <RowItem
                  key={alert.id}
                  before={<Badge {...severityBadge(alert.severity)} />}
                  title={alert.title}
                  detail={<Ago time={alert.detectedAt} />}
                  after={<Badge {...alertStatusBadge(alert)} />}
                  onOpen={() => open(alert)}
                />
              ))}
            </Rows>
          </Card>
        )
      }
    </Loaded>
  );
}

export function Sightings({ indicator }: { indicator: Indicator }): ReactElement {
  const { sightings, ioc } = indicator;
  const hunt = (
    <LinkButton small icon={Crosshair} to={huntPath(huntForIndicator(indicator))}>
      Hunt in the events
    </LinkButton>
  );
  return (
    <Section title="In our logs" aside={hunt}>
      {sightings ? (
        <Card padded>
          <Facts
            facts={{
              Events: quantity(sightings.count),
              First: time(sightings.firstSeen),
              Last: time(sightings.lastSeen),
            }}
          />
        </Card>
      ) : (
        <Muted>No stored event has held it.</Muted>
      )}
      <ItsAlerts ioc={ioc} />
    </Section>
  );
}
