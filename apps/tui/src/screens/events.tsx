import { eventsView, text } from '@parapet/api-client';
import type { SecurityEvent } from '@parapet/core';
import type { ReactElement } from 'react';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { ListBrowser } from '../ui/list-browser';
import type { ScreenProps } from '../ui/space';

function EventDetails({ item, ...place }: DetailsProps<SecurityEvent>): ReactElement {
  const { 'event.original': original, message, ...rest } = item;
  const fields = Object.entries(rest).map(
    ([name, value]) => [name, text([value].flat().join(', '))] as const,
  );
  const details = {
    title: message ?? item['event.dataset'],
    fields: Object.fromEntries(fields),
    sections: [{ title: 'Original', rows: original ? [[text(original)]] : [] }],
  };
  return <DetailsPanel title="Event" details={details} {...place} />;
}

export function EventsScreen({ size }: ScreenProps): ReactElement {
  return <ListBrowser view={eventsView} Details={EventDetails} size={size} />;
}
