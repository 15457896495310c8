import { metricText, type Tone } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  api,
  BLOCKING_ACTIONS,
  formatCount,
  pluralise,
  type MetricName,
  type SecurityMetrics,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { huntPath } from '../../ui/hunt-link';
import { Card } from '../../ui/layout';
import { Stat, Stats } from '../../ui/stat';
import { Loaded } from '../../ui/states';
import { useMay } from '../../ui/viewer';

interface Meaning {
  note: string;
  tone?: Tone;
  /** Where the rows behind the figure are. */
  to?: string;
}

function meanings(
  { criticalThreats, websitesDown }: SecurityMetrics,
  operator: boolean,
): Partial<Record<MetricName, Meaning>> {
  return {
    activeThreats: {
      to: '/threats',
      ...(criticalThreats
        ? { note: `${formatCount(criticalThreats)} critical`, tone: 'critical' }
        : { note: 'Alerts not yet closed' }),
    },
    criticalThreats: { to: '/threats?q=severity%3Acritical', note: 'Among the active threats' },
    systemUptime: {
      to: '/website-monitoring',
      ...(websitesDown
        ? { note: `${pluralise(websitesDown, 'website')} down`, tone: 'critical' }
        : { note: 'Websites, last 24 hours' }),
    },
    events: { to: '/threat-hunting', note: 'Stored and searchable' },
    indicators: { to: '/advanced-threat-intelligence?tab=iocs', note: 'Matched against events' },
    blockedAttacks: {
      to: huntPath(`event.action:(${BLOCKING_ACTIONS.join(' or ')})`),
      note: 'As their sources report',
    },
    protectedClients: {
      to: operator ? '/settings?tab=organisations' : undefined,
      note: 'Organisations',
    },
  };
}

export function MetricStats({
  shown,
}: {
  shown: readonly { name: MetricName; label: string }[];
}): ReactElement {
  const operator = useMay()(api.organisations.create);
  return (
    <Card>
      <Loaded query={useCall(api.metrics.get)}>
        {(metrics) => (
          <Stats>
            {shown.map(({ name, label }) => {
              const meaning = meanings(metrics, operator)[name];
              const reason = metrics[name] === null ? metrics.unmeasured[name] : undefined;
              return (
                <Stat
                  key={name}
                  label={label}
                  value={metricText(metrics, name)}
                  to={meaning?.to}
                  note={reason ?? meaning?.note}
                  tone={reason ? undefined : meaning?.tone}
                />
              );
            })}
          </Stats>
        )}
      </Loaded>
    </Card>
  );
}
