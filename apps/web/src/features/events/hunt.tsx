import { eventsView } from '@parapet/api-client';
import type { SecurityEvent } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Card, Row, Stack } from '../../ui/layout';
import { QueryBox } from '../../ui/list/query-box';
import { ViewList } from '../../ui/list/view-list';
import { Segments } from '../../ui/segments';
import { Empty } from '../../ui/states';
import { useUrlChoice, useUrlState } from '../../ui/url-state';
import { useViewer } from '../../ui/viewer';
import { alertQuery } from '../alerts/alert-query';
import { MatchingAlerts } from '../alerts/matching-alerts';
import { ImportButton } from '../imports/import-button';
import { MatchingIndicators } from '../indicators/matching-indicators';
import { soughtValues } from '../indicators/sought-values';
import { EventFields } from './event-fields';
import styles from './events.module.css';

const RANGES = [
  { id: 'all', label: 'All time' },
  { id: '1h', label: '1 hour' },
  { id: '24h', label: '24 hours' },
  { id: '7d', label: '7 days' },
  { id: '30d', label: '30 days' },
] as const;

const EXAMPLES = [
  'source.ip:203.0.113.0/24',
  'http.response.status_code >= 500',
  'url.path:*admin*',
];

// `or` binds more loosely than the `and` that is added.
function narrow(q: string, condition: string): string {
  if (!q) return condition;
  return `${/\bor\b/i.test(q) ? `(${q})` : q} and ${condition}`;
}

function EventDetails({ event }: { event: SecurityEvent }): ReactElement {
  const url = useUrlState();
  // Across organisations the server adds the owner, which is no field to hunt by.
  const fields = useViewer().seesAll ? { ...event, organisationId: undefined } : event;
  return (
    <>
      {event['event.original'] && (
        <Card padded title="Original record">
          <pre className={styles.original}>{event['event.original']}</pre>
        </Card>
      )}
      <Card title="Fields">
        <EventFields
          event={fields}
          onPivot={(condition) => url.set({ q: narrow(url.get('q'), condition), selected: null })}
        />
      </Card>
    </>
  );
}

export function Hunt(): ReactElement {
  const url = useUrlState();
  const queries = useQueryClient();
  const q = url.get('q');
  const [range, setRange] = useUrlChoice('since', RANGES);
  const since = range.id === 'all' ? undefined : range.id;
  const sought = soughtValues(q);
  const ofAlerts = alertQuery(sought);

  function search(query: string): void {
    // The same hunt may find something else now: "the last hour" has moved on.
    void queries.invalidateQueries({
      queryKey: ['events'],
      refetchType: query === q ? 'active' : 'none',
    });
    url.set({ q: query });
  }

  return (
    <Stack>
      <QueryBox
        label="Hunt query"
        placeholder="Search threats, IOCs, campaigns..."
        button="Hunt"
        value={q}
        onSubmit={search}
      />
      <Row>
        <div className={styles.examples}>
          Try
          {EXAMPLES.map((example) => (
            <button key={example} type="button" onClick={() => search(example)}>
              <code>{example}</code>
            </button>
          ))}
        </div>
        <Segments label="Time range" choices={RANGES} value={range.id} onChange={setRange} />
      </Row>
      {ofAlerts && <MatchingAlerts q={ofAlerts} />}
      <MatchingIndicators values={sought} />
      <ViewList
        view={eventsView}
        filters={{ since }}
        noun="Event"
        details={(event) => <EventDetails event={event} />}
        emptyAction={<ImportButton variant="primary" label="Import a log" />}
        empty={
          since && (
            <Empty
              icon={SearchX}
              title={`No events in the last ${range.label}`}
              hint="Try a longer time range."
            />
          )
        }
      />
    </Stack>
  );
}
