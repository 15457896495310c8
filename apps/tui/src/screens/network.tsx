import {
  capturesView,
  dnsQueriesView,
  networkSessionsView,
  networkSessionTitle,
  networkThreatsView,
  type StreamFormat,
} from '@parapet/api-client';
import { useCall, useCallOnce } from '@parapet/api-client/react';
import {
  api,
  mayCall,
  type Capture,
  type DnsQuery,
  type NetworkSession,
  type NetworkThreat,
} from '@parapet/core';
import { useMemo, useState, type ReactElement } from 'react';
import {
  captureDetails,
  dnsQueryDetails,
  networkSessionDetails,
  networkThreatDetails,
  streamDetails,
} from '../details/network';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { bind } from '../ui/keys/key-table';
import { browse, type NamedView } from '../ui/named-view';
import { useShell } from '../ui/shell-context';
import { AlertDetails } from './alerts/queue';

function Stream({ item, ...place }: DetailsProps<NetworkSession>): ReactElement {
  const [format, setFormat] = useState<StreamFormat>('text');
  const { data, error } = useCallOnce(api.captures.stream, { params: { id: item.id } });
  const details = useMemo(
    () => data && streamDetails(networkSessionTitle(item), data, format),
    [data, item, format],
  );
  const keys = [bind('toggleHex', () => setFormat(format === 'hex' ? 'text' : 'hex'))];
  return <DetailsPanel title="Stream" details={details} error={error} keys={keys} {...place} />;
}

function Session({ item, ...place }: DetailsProps<NetworkSession>): ReactElement {
  const { identity } = useShell();
  const [showsStream, setShowsStream] = useState(false);
  const { data, error } = useCall(api.networkSessions.get, { params: { id: item.id } });
  const details = useMemo(() => data && networkSessionDetails(data), [data]);
  if (showsStream) return <Stream item={item} {...place} onBack={() => setShowsStream(false)} />;
  const hasStream = item.captured && mayCall(identity, api.captures.stream);
  const keys = hasStream ? [bind('showStream', () => setShowsStream(true))] : [];
  return <DetailsPanel title="Session" details={details} error={error} keys={keys} {...place} />;
}

function Threat({ item, ...place }: DetailsProps<NetworkThreat>): ReactElement {
  const [showsAlert, setShowsAlert] = useState(false);
  if (showsAlert)
    return <AlertDetails item={item} {...place} onBack={() => setShowsAlert(false)} />;
  const keys = [bind('open', () => setShowsAlert(true))];
  return (
    <DetailsPanel title="Threat" details={networkThreatDetails(item)} keys={keys} {...place} />
  );
}

function Lookup({ item, ...place }: DetailsProps<DnsQuery>): ReactElement {
  return <DetailsPanel title="DNS" details={dnsQueryDetails(item)} {...place} />;
}

function CaptureFile({ item, ...place }: DetailsProps<Capture>): ReactElement {
  return <DetailsPanel title="Capture" details={captureDetails(item)} {...place} />;
}

export const NETWORK_VIEWS: NamedView[] = [
  {
    name: 'network',
    aliases: ['threats'],
    about: 'Threats in network traffic',
    web: '/network-forensics',
    ...browse(networkThreatsView, Threat),
  },
  {
    name: 'flows',
    aliases: ['traffic', 'connections'],
    about: 'Network sessions and their streams',
    web: '/network-forensics?tab=sessions',
    ...browse(networkSessionsView, Session),
  },
  {
    name: 'dns',
    aliases: ['lookups'],
    about: 'DNS queries',
    web: '/network-forensics?tab=dns',
    ...browse(dnsQueriesView, Lookup),
  },
  {
    name: 'captures',
    aliases: ['pcap'],
    about: 'Packet captures',
    web: '/network-forensics?tab=captures',
    ...browse(capturesView, CaptureFile),
  },
];
