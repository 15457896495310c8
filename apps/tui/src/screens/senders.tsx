import { listenerFacts, listenersView, senderFacts, sendersView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, quoteQueryValue, type Listener, type Sender } from '@parapet/core';
import type { ReactElement } from 'react';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { browse, type NamedView } from '../ui/named-view';
import { useRowKeys } from '../ui/use-row-keys';

function SenderDetails({ item, ...place }: DetailsProps<Sender>): ReactElement {
  const query = { q: `id:${quoteQueryValue(item.id)}` };
  const sender = useCall(api.senders.list, { query }).data?.[0] ?? item;
  const keys = useRowKeys(sendersView, sender);
  const details = { title: sender.name, fields: senderFacts(sender) };
  return <DetailsPanel title="Sender" details={details} keys={keys} {...place} />;
}

function ListenerDetails({ item, ...place }: DetailsProps<Listener>): ReactElement {
  const query = { q: `id:${quoteQueryValue(item.id)}` };
  const listener = useCall(api.listeners.list, { query }).data?.[0] ?? item;
  const keys = useRowKeys(listenersView, listener);
  const details = { title: listener.name, fields: listenerFacts(listener) };
  return <DetailsPanel title="Listener" details={details} keys={keys} {...place} />;
}

export const SENDER_VIEWS: NamedView[] = [
  {
    name: 'senders',
    about: 'What sends logs, and when it last did',
    web: '/threats?tab=network',
    ...browse(sendersView, SenderDetails),
  },
  {
    name: 'listeners',
    aliases: ['syslog'],
    about: 'Ports that take logs',
    web: '/connect?way=syslog',
    webPrefix: 'listener-',
    ...browse(listenersView, ListenerDetails),
  },
];
