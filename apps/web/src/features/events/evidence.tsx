import type { SecurityEvent } from '@parapet/core';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { huntPath } from '../../ui/hunt-link';
import { Time } from '../../ui/time';
import { EventFields } from './event-fields';
import styles from './events.module.css';

function Line({ event }: { event: SecurityEvent }): ReactElement {
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const original = event['event.original'];
  // A line of JSON hides what happened among its keys, so its message stands for it until unfolded.
  const headline = original?.startsWith('{') && !open ? event.message : undefined;
  return (
    <details className={styles.line} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight />
        <Time time={event['@timestamp']} />
        <code>{headline ?? original ?? event.message}</code>
      </summary>
      {open && (
        <EventFields event={event} onPivot={(condition) => void navigate(huntPath(condition))} />
      )}
    </details>
  );
}

/** Events as they were logged. Each unfolds to its fields. */
export function Evidence({ events }: { events: readonly SecurityEvent[] }): ReactElement {
  return (
    <div>
      {events.map((event) => (
        <Line key={event['event.id']} event={event} />
      ))}
    </div>
  );
}
