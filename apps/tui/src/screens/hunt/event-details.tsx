import { code, eventsView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type HuntRow, type SecurityEvent } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { eventDetails } from '../../details/hunts';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { bind } from '../../ui/keys/key-table';
import { eventValues } from './event-values';

function Surroundings({ item, ...place }: DetailsProps<SecurityEvent>): ReactElement {
  const [same, setSame] = useState<'stream' | 'host'>('stream');
  const query = { event: item['event.id'], same, limit: 7 };
  const { data, error } = useCall(api.hunts.surroundings, { query });
  const rows = [...(data?.before ?? []), item, ...(data?.after ?? [])].map((event) => [
    code(event === item ? '▶' : '·'),
    ...eventsView.columns
      .filter(({ title }) => title !== 'Dataset')
      .map((column) => column.cell(event)),
  ]);
  const title = same === 'host' ? 'On the same host' : 'In the same log';
  const details = data && { title, fields: {}, sections: [{ title: 'Oldest first', rows }] };
  const other = bind('sameHost', () => setSame(same === 'host' ? 'stream' : 'host'));
  const keys = item['host.name'] ? [other] : [];
  return (
    <DetailsPanel
      title="Surrounding events"
      details={details}
      error={error}
      keys={keys}
      {...place}
    />
  );
}

export function EventDetails({ item, ...place }: DetailsProps<HuntRow>): ReactElement {
  const event = item as SecurityEvent;
  const [isAround, setIsAround] = useState(false);
  if (isAround)
    return <Surroundings item={event} size={place.size} onBack={() => setIsAround(false)} />;
  const keys = [bind('surroundings', () => setIsAround(true))];
  return (
    <DetailsPanel
      title="Event"
      details={eventDetails(event)}
      pivotOn={() => eventValues(item)}
      keys={keys}
      {...place}
    />
  );
}
