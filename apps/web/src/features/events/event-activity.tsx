import { useCall } from '@parapet/api-client/react';
import { api, pluralise, type ActivityHour } from '@parapet/core';
import { ChartColumn } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { Card } from '../../ui/layout';
import { onDemand } from '../../ui/on-demand';
import { Segments } from '../../ui/segments';
import { Empty, Loaded } from '../../ui/states';
import { useUrlChoice } from '../../ui/url-state';

const BarChart = onDemand(() => import('../../ui/bar-chart'));

const SPANS = [
  { id: '24h', label: '24 hours', hours: 24, hoursPerBar: 1 },
  { id: '7d', label: '7 days', hours: 168, hoursPerBar: 4 },
  { id: '30d', label: '30 days', hours: 720, hoursPerBar: 24 },
] as const;

function Activity({
  hours,
  span,
}: {
  hours: ActivityHour[];
  span: (typeof SPANS)[number];
}): ReactElement {
  const chart = useMemo(() => {
    const { hoursPerBar } = span;
    const starts = hours.filter((_, at) => at % hoursPerBar === 0);
    const sums = (key: 'events' | 'blocked'): number[] =>
      starts.map((_, bar) =>
        hours
          .slice(bar * hoursPerBar, (bar + 1) * hoursPerBar)
          .reduce((sum, hour) => sum + hour[key], 0),
      );
    return {
      times: starts.map(({ hour }) => hour),
      series: [
        { label: 'Events', colour: '--chart', values: sums('events') },
        { label: 'Blocked', colour: '--high', values: sums('blocked') },
      ],
    };
  }, [hours, span]);

  const total = hours.reduce((sum, { events }) => sum + events, 0);
  if (total === 0) {
    return (
      <Empty
        icon={ChartColumn}
        title={`No events in the last ${span.label}`}
        hint="Events are counted by their own timestamps. Older ones can still be hunted."
      />
    );
  }
  return <BarChart summary={`${pluralise(total, 'event')} in the last ${span.label}`} {...chart} />;
}

export function EventActivity(): ReactElement {
  const [span, setSpan] = useUrlChoice('activity', SPANS);
  const activity = useCall(api.events.activity, { query: { hours: span.hours } });
  return (
    <Card
      title="Event Activity"
      aside={<Segments label="Period" choices={SPANS} value={span.id} onChange={setSpan} />}
    >
      <Loaded query={activity}>{(hours) => <Activity hours={hours} span={span} />}</Loaded>
    </Card>
  );
}
