import { formatDuration, type PublicStatus } from '@parapet/core';
import type { ReactElement } from 'react';
import styles from './status.module.css';

const NAMED_SERVICES = 5;
const moments = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

function serviceList(names: readonly string[]): string {
  const named = names.slice(0, NAMED_SERVICES).join(', ');
  return names.length > NAMED_SERVICES
    ? `${named} and ${names.length - NAMED_SERVICES} more`
    : named;
}

export function Maintenance({ status }: { status: PublicStatus }): ReactElement | null {
  if (status.maintenance.length === 0) return null;
  return (
    <section>
      <h2>Maintenance</h2>
      <ul className={styles.happenings}>
        {status.maintenance.map(({ services, startsAt, endsAt }, index) => (
          <li key={index}>
            <strong>{serviceList(services)}</strong>
            <span data-tone="low">{startsAt <= status.measuredAt ? 'Under way' : 'Planned'}</span>
            <p>{moments.formatRange(new Date(startsAt), new Date(endsAt))}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Outages({ status }: { status: PublicStatus }): ReactElement {
  return (
    <section>
      <h2>Recent outages</h2>
      <ul className={styles.happenings}>
        {status.outages.length === 0 && (
          <li>
            <p>None was recorded in the last 90 days.</p>
          </li>
        )}
        {status.outages.map(({ service, startedAt, endedAt, durationMs }, index) => (
          <li key={index}>
            <strong>{service}</strong>
            <span data-tone={endedAt ? 'neutral' : 'critical'}>
              {endedAt ? `Down for ${formatDuration(durationMs)}` : 'Ongoing'}
            </span>
            <p>
              {endedAt
                ? moments.formatRange(new Date(startedAt), new Date(endedAt))
                : `Since ${moments.format(new Date(startedAt))}`}
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
