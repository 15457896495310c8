import { channelsView, deliveriesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, quoteQueryValue, type Channel, type Delivery } from '@parapet/core';
import type { ReactElement } from 'react';
import { channelDetails, deliveryDetails } from '../details/notifications';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { browse, type NamedView } from '../ui/named-view';
import { useRowKeys } from '../ui/use-row-keys';

const withId = (id: string): { query: { q: string } } => ({
  query: { q: `id:${quoteQueryValue(id)}` },
});

function ChannelDetails({ item, ...place }: DetailsProps<Channel>): ReactElement {
  const channel = useCall(api.channels.list, withId(item.id)).data?.[0] ?? item;
  const keys = useRowKeys(channelsView, channel);
  return <DetailsPanel title="Channel" details={channelDetails(channel)} keys={keys} {...place} />;
}

function DeliveryDetails({ item, ...place }: DetailsProps<Delivery>): ReactElement {
  const delivery = useCall(api.deliveries.list, withId(item.id)).data?.[0] ?? item;
  return <DetailsPanel title="Delivery" details={deliveryDetails(delivery)} {...place} />;
}

export const CHANNEL_VIEWS: NamedView[] = [
  {
    name: 'channels',
    aliases: ['notifications'],
    about: 'Notification channels',
    web: '/settings?tab=notifications',
    ...browse(channelsView, ChannelDetails),
  },
  {
    name: 'deliveries',
    about: 'What they have sent',
    web: '/settings?tab=notifications',
    webPrefix: 'deliveries-',
    ...browse(deliveriesView, DeliveryDetails),
  },
];
