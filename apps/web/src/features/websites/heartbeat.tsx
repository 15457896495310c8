import { CHECK_STATUS_BADGES } from '@parapet/api-client';
import { formatDuration, formatTime, pluralise, type Website } from '@parapet/core';
import type { ReactElement } from 'react';
import styles from './heartbeat.module.css';

/** The latest availability checks, newest on the right. A failure is taller as well as red. */
export function Heartbeat({ site, beats = 30 }: { site: Website; beats?: number }): ReactElement {
  const checks = site.recentChecks.slice(-beats);
  const failed = checks.filter(({ status }) => status === 'critical').length;
  return (
    <div
      role="img"
      aria-label={
        checks.length > 0
          ? `${failed} of the last ${pluralise(checks.length, 'check')} failed`
          : 'No checks yet'
      }
      className={styles.heartbeat}
    >
      {Array.from({ length: beats - checks.length }, (_, at) => (
        <i key={at} />
      ))}
      {checks.map(({ checkedAt, status, responseTime }, at) => {
        const { label, tone } = CHECK_STATUS_BADGES[status];
        const took = responseTime === null ? '' : `, ${formatDuration(responseTime)}`;
        return <i key={at} data-tone={tone} title={`${formatTime(checkedAt)}: ${label}${took}`} />;
      })}
    </div>
  );
}
