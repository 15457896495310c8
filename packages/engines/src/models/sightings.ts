import { fieldOf } from '../inspector';
import type { ParsedEvent } from '../readers/reader';
import { connectionOf } from './connections';
import { addressIn, listIn, lowerIn, numberIn, textIn, timeIn } from './event-values';
import { exposureOf } from './secrets';
import type { Launch, Lookup, Sighting, SignIn } from './sighting';

type Reading = (event: ParsedEvent, dataset: string) => Sighting | undefined;

const DNS_PORT = 53;
// mDNS, LLMNR and NetBIOS, which Zeek logs as DNS.
const LOCAL_NAME_PORTS = new Set<number | undefined>([137, 5353, 5355]);

function lookupOf(event: ParsedEvent): Lookup | undefined {
  const port = numberIn(event, 'destination.port');
  // Older versions of Suricata log an answer as coming from the server.
  const isReversed = numberIn(event, 'source.port') === DNS_PORT && port !== DNS_PORT;
  const client =
    addressIn(event, isReversed ? 'destination.ip' : 'source.ip') ?? lowerIn(event, 'host.name');
  const name = lowerIn(event, 'dns.question.name')?.replace(/\.$/, '');
  if (!client || !name || LOCAL_NAME_PORTS.has(port)) return undefined;
  return {
    type: 'lookup',
    time: timeIn(event),
    client,
    name,
    recordType: textIn(event, 'dns.question.type')?.toUpperCase() ?? 'A',
    isMissing:
      lowerIn(event, 'dns.response_code') === 'nxdomain' || numberIn(event, 'QueryStatus') === 9003,
    isVerdict: listIn(event, 'dns.answers.data').some((answer) => answer.startsWith('127.')),
  };
}

function signInOf(event: ParsedEvent, dataset: string): SignIn | undefined {
  const outcome = textIn(event, 'event.outcome');
  if (outcome !== 'success' && outcome !== 'failure') return undefined;
  const latitude = numberIn(event, 'source.geo.location.lat') ?? NaN;
  const longitude = numberIn(event, 'source.geo.location.lon') ?? NaN;
  // Some providers write 0, 0 for a place that they do not know.
  const isPlaced =
    Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
  return {
    type: 'sign-in',
    time: timeIn(event),
    user: lowerIn(event, 'user.name'),
    address: addressIn(event, 'source.ip'),
    host: lowerIn(event, dataset === 'zeek.ssh' ? 'destination.ip' : 'host.name'),
    succeeded: outcome === 'success',
    country: textIn(event, 'source.geo.country_iso_code')?.toUpperCase(),
    city: textIn(event, 'source.geo.city_name'),
    position: isPlaced ? [latitude, longitude] : undefined,
  };
}

function launchOf(event: ParsedEvent): Launch | undefined {
  const host = lowerIn(event, 'host.name');
  const path = lowerIn(event, 'process.executable');
  const program = path?.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return host && program ? { type: 'launch', time: timeIn(event), host, program } : undefined;
}

const flow: Reading = (event) => connectionOf(event, true);
const exchange: Reading = (event) => connectionOf(event, false);
const NOTHING: Reading[] = [];

const BY_DATASET = new Map<string, Reading[]>(
  Object.entries({
    'flow icmp zeek.conn suricata.flow suricata.drop': [flow],
    'tls http zeek.ssl zeek.quic suricata.tls suricata.quic': [exchange],
    'zeek.http suricata.http': [exchange, exposureOf],
    'dns zeek.dns suricata.dns': [lookupOf],
    'credential zeek.ftp suricata.ftp': [exposureOf],
    'zeek.ssh': [signInOf],
    'access ip mdns llmnr ssh dhcp': NOTHING,
  }).flatMap(([datasets, readings]) => datasets.split(' ').map((one) => [one, readings] as const)),
);

export function readingsOf(event: ParsedEvent, dataset: string): readonly Reading[] {
  const known = BY_DATASET.get(dataset);
  if (known) return known;
  // A sensor's other records restate a connection that it has logged already.
  if (dataset.startsWith('zeek.') || dataset.startsWith('suricata.')) return NOTHING;
  // What a sample did in a sandbox is no habit of the organisation's.
  if (dataset.startsWith('sandbox.')) return NOTHING;
  const category = fieldOf(event, 'event.category');
  if (category === 'authentication') {
    return fieldOf(event, 'event.action') === 'login' ? [signInOf] : NOTHING;
  }
  if (category === 'process') return [launchOf];
  if (fieldOf(event, 'dns.question.name') !== undefined) return [lookupOf];
  return fieldOf(event, 'destination.ip') === undefined ? NOTHING : [flow];
}
