import {
  DAY,
  formatPercent,
  SECOND,
  type PublicService,
  type PublicStatus,
  type Timeline,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { UptimeTimeline } from '../../../ui/uptime-timeline';
import { STATE_LOOKS } from './state-looks';
import styles from './status.module.css';

function timelineOf({ upSeconds, downSeconds }: PublicService, status: PublicStatus): Timeline {
  return upSeconds.map((up, day) => {
    const from = Date.parse(status.firstDay) + day * DAY;
    return {
      from: new Date(from).toISOString(),
      to: new Date(Math.min(from + DAY, Date.parse(status.measuredAt))).toISOString(),
      upMs: up * SECOND,
      downMs: (downSeconds[day] ?? 0) * SECOND,
    };
  });
}

export function ServiceCard(props: {
  service: PublicService;
  status: PublicStatus;
  stale: boolean;
}): ReactElement {
  const { service, status, stale } = props;
  const { word, tone, icon: Icon } = STATE_LOOKS[stale ? 'unknown' : service.state];
  const uptime = service.uptimes['90d'];
  return (
    <li className={styles.service}>
      <header>
        <div>
          <h3>{service.name}</h3>
          <p>
            {uptime === null ? 'No uptime measured yet' : `${formatPercent(uptime)} uptime`}
            {service.grade && ` · Security grade ${service.grade}`}
          </p>
        </div>
        <span className={styles.state} data-tone={tone}>
          <Icon />
          {word}
        </span>
      </header>
      <UptimeTimeline timeline={timelineOf(service, status)} label={`Uptime of ${service.name}`} />
    </li>
  );
}
