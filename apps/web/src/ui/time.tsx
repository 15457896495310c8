import { formatAgo, formatTime, localZoneName, SECOND } from '@parapet/core';
import type { ReactElement } from 'react';
import { createStore } from './store';

const TICK_MS = 10 * SECOND;
const ZONE = localZoneName();

const now = createStore(new Date());
setInterval(() => now.set(new Date()), TICK_MS);

export function Time({ time }: { time: string }): ReactElement {
  return (
    <time dateTime={time} title={`${ZONE} (${time})`}>
      {formatTime(time)}
    </time>
  );
}

export function Ago({ time }: { time: string }): ReactElement {
  return (
    <time dateTime={time} title={`${formatTime(time)} ${ZONE}`}>
      {formatAgo(time, now.useValue())}
    </time>
  );
}
