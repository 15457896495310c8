import { useCall } from '@parapet/api-client/react';
import { api, formatCount, NO_VALUE, pluralise, type NetworkSummary } from '@parapet/core';
import type { ReactElement } from 'react';
import { Card } from '../../ui/layout';
import { Stat, Stats } from '../../ui/stat';
import { networkPath } from './network-path';

const MILLION = 1e6;

interface Counter {
  label: string;
  figure: keyof NetworkSummary;
  note: (summary: NetworkSummary) => string;
  to: string;
}

const COUNTERS: Counter[] = [
  {
    label: 'Active Sessions',
    figure: 'sessions',
    note: () => 'All that are stored',
    to: networkPath('sessions'),
  },
  {
    label: 'Active Threats',
    figure: 'activeThreats',
    note: () => 'Unclosed alerts',
    to: networkPath('threats'),
  },
  {
    label: 'Blocked',
    figure: 'blocked',
    note: () => 'Of those, by a sensor',
    to: networkPath('threats', { q: 'blocked:true' }),
  },
  {
    label: 'Suspicious DNS',
    figure: 'suspiciousLookups',
    note: ({ lookups }) => `Of ${pluralise(lookups, 'query', 'queries')}`,
    to: networkPath('dns', { q: 'suspicious:true' }),
  },
  {
    label: 'Packets',
    figure: 'packets',
    note: ({ packets }) => (packets === null ? 'The logs do not say' : 'In those sessions'),
    to: networkPath('sessions', { sort: '-packetCount' }),
  },
  {
    label: 'Encrypted',
    figure: 'encrypted',
    note: () => 'Of those sessions',
    to: networkPath('sessions', { q: 'encrypted:true' }),
  },
];

function shown(figure: Counter['figure'], value: number | null = null): string {
  if (value === null) return NO_VALUE;
  const inMillions = figure === 'packets' && value >= MILLION;
  return inMillions ? `${(value / MILLION).toFixed(1)}M` : formatCount(value);
}

export function NetworkCounters(): ReactElement {
  const { data, error } = useCall(api.network.summary);
  const trouble = data ? 'Stale' : 'Could not load';
  return (
    <Card>
      <Stats>
        {COUNTERS.map(({ label, figure, note, to }) => (
          <Stat
            key={label}
            label={label}
            value={shown(figure, data?.[figure])}
            note={error ? trouble : data ? note(data) : 'Counting...'}
            tone={error ? 'medium' : undefined}
            to={to}
          />
        ))}
      </Stats>
    </Card>
  );
}
