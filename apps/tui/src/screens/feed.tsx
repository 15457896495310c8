import { badge, severityBadge, text, time, type Column, type FeedEvent } from '@parapet/api-client';
import { useFeed, useLiveState } from '@parapet/api-client/react';
import {
  compileMatcher,
  formatCount,
  parseQuery,
  QueryError,
  SEVERITIES,
  type QueryFields,
} from '@parapet/core';
import { useMemo, useState, type ReactElement } from 'react';
import { span, type Line } from '../text/line';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';
import { noMatch, position } from '../ui/list-body';
import { Message, type MessageText } from '../ui/message';
import { inside, Panel } from '../ui/panel';
import { Rows, rowsIn } from '../ui/rows';
import { rowValues } from '../ui/shown-values';
import { splitRows, type ScreenProps } from '../ui/space';
import { TextInput } from '../ui/text-input';
import { useSelection } from '../ui/use-selection';
import { useValueKeys } from '../ui/use-value-keys';
import { useVisit } from '../ui/visit';
import { AlertDetails } from './alerts/queue';

const COLUMNS: Column<FeedEvent>[] = [
  { title: 'Time', cell: (event) => time(event.timestamp) },
  { title: 'Severity', cell: (event) => badge(severityBadge(event.severity)) },
  { title: 'From', cell: (event) => text(event.service), priority: 'low' },
  { title: 'Event', cell: (event) => text(event.message), priority: 'main' },
];

const FIELDS: QueryFields = {
  severity: SEVERITIES,
  service: 'text',
  message: 'text',
  type: 'keyword',
};

const QUIET = {
  title: 'Nothing has happened yet',
  hint: 'Alerts, website changes and imports appear here as they happen.',
};
const DEAF = { title: 'Waiting for the live connection' };

function useSilence(): MessageText {
  return useLiveState().status === 'connected' ? QUIET : DEAF;
}

/** The feed is kept by the console, so it is filtered here and not by the server. */
function filtered(
  events: readonly FeedEvent[],
  filter: string,
): { events: readonly FeedEvent[]; absence?: MessageText } {
  if (!filter) return { events };
  try {
    const matches = compileMatcher(parseQuery(filter, { fields: FIELDS, strict: true }), FIELDS);
    return {
      events: events.filter(({ severity, service, message, type }) =>
        matches({ severity, service, message, type }),
      ),
      absence: noMatch(),
    };
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    return { events: [], absence: { title: error.message, tone: 'critical' } };
  }
}

function pauseMark(held: readonly FeedEvent[], live: readonly FeedEvent[]): Line {
  const missed = (live[0]?.id ?? 0) - (held[0]?.id ?? 0);
  return [
    span(missed > 0 ? `paused, ${formatCount(missed)} new ` : 'paused ', {
      tone: 'medium',
      bold: true,
    }),
  ];
}

function EventDetails({ item, ...place }: DetailsProps<FeedEvent>): ReactElement {
  if (item.alertId) return <AlertDetails item={{ id: item.alertId }} {...place} />;
  const fields = {
    Time: time(item.timestamp),
    Severity: badge(severityBadge(item.severity)),
    From: text(item.service),
  };
  return <DetailsPanel title="Event" details={{ title: item.message, fields }} {...place} />;
}

/** To look at, beside other panels. */
export function FeedPanel({ size }: ScreenProps): ReactElement {
  const events = useFeed();
  const silence = useSilence();
  return (
    <Panel title="Live feed" aside={position(events.length)} size={size} passive>
      {events.length > 0 ? (
        <Rows columns={COLUMNS} items={events} size={inside(size)} />
      ) : (
        <Message {...silence} size={inside(size)} />
      )}
    </Panel>
  );
}

export function FeedScreen({ size }: ScreenProps): ReactElement {
  const live = useFeed();
  const silence = useSilence();
  const [held, hold] = useState<readonly FeedEvent[]>();
  const [filter, setFilter] = useState(useVisit().filter);
  const [isTyping, setIsTyping] = useState(false);
  const [opened, setOpened] = useState<FeedEvent>();
  const all = held ?? live;
  const { events, absence = silence } = useMemo(() => filtered(all, filter), [all, filter]);
  const [, body] = splitRows(inside(size), isTyping || filter ? 1 : 0);
  const selection = useSelection(events, ({ id }) => String(id), rowsIn(body));
  const { item, reset } = selection;

  const applyFilter = (next: string): void => {
    reset();
    setFilter(next);
    setIsTyping(false);
  };
  const resume = (): void => {
    reset();
    hold(undefined);
  };
  const keys = [
    // At the top, the selection stays with the newest.
    bind('first', reset),
    ...selection.keys,
    ...(item ? [bind('open', () => setOpened(item))] : []),
    bind('filter', () => setIsTyping(true)),
    ...(filter ? [bind('clearFilter', () => applyFilter(''))] : []),
    held ? bind('resumeFeed', resume) : bind('pauseFeed', () => hold(live)),
    ...useValueKeys(item && (() => [rowValues({ columns: COLUMNS }, item)])),
  ];
  useKeys(opened ? [] : keys);

  if (opened) return <EventDetails item={opened} size={size} onBack={() => setOpened(undefined)} />;
  const aside = [
    ...(held ? pauseMark(held, live) : []),
    ...position(events.length, selection.index),
  ];
  return (
    <Panel title="Live feed" aside={aside} size={size}>
      {isTyping && (
        <TextInput
          label="/"
          example="words, severity >= high, service:alerts"
          initial={filter}
          width={body.width}
          onDone={(typed) => applyFilter(typed.trim())}
          cancel={bind('cancel', () => setIsTyping(false))}
        />
      )}
      {!isTyping && filter && <Lines lines={[[span(`/ ${filter}`, { tone: 'accent' })]]} />}
      {events.length > 0 ? (
        <Rows columns={COLUMNS} items={events} size={body} selection={selection} />
      ) : (
        <Message {...absence} size={body} />
      )}
    </Panel>
  );
}
