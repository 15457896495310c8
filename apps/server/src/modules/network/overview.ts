import type { Measure, NetworkOverview, Talker, HuntRow } from '@parapet/core';
import { allOf } from './conditions';
import { BEGUN, CONTINUED, SESSIONS } from './sessions';
import type { Traffic } from './traffic';

const TALKERS = 10;
const CONVERSATIONS = 20;
const PROTOCOLS = 4;
const MOST_CELLS = 10_000;

export const COUNT: Measure = { kind: 'count', name: 'count' };
// Rows come in the order of their first measure.
const VOLUME: Measure[] = [{ kind: 'sum', field: 'network.bytes', name: 'bytes' }, COUNT];

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

interface Volume extends Omit<Talker, 'address'> {
  addresses: string[];
}

/** The largest by bytes, and how many there are in all. */
async function volumes(
  traffic: Traffic,
  fields: string[],
  limit: number,
): Promise<{ largest: Volume[]; total: number }> {
  const by = fields.map((field) => ({ field }));
  const addressesOf = (row: HuntRow): string[] => fields.map((field) => String(row[field]));
  const { items, total } = await traffic.group(SESSIONS, { by, measures: VOLUME }, limit);
  const continued = allOf(SESSIONS, CONTINUED);
  const twice = await traffic.group(continued, { by, measures: [COUNT] }, MOST_CELLS);
  const repeats = new Map(twice.items.map((row) => [addressesOf(row).join(), Number(row.count)]));
  const largest = items.map((row) => ({
    addresses: addressesOf(row),
    sessions: Number(row.count) - (repeats.get(addressesOf(row).join()) ?? 0),
    bytes: typeof row.bytes === 'number' ? row.bytes : null,
  }));
  return { largest, total };
}

async function talkers(traffic: Traffic, field: string): Promise<Talker[]> {
  const { largest } = await volumes(traffic, [field], TALKERS);
  return largest.map(({ addresses: [address = ''], ...volume }) => ({ address, ...volume }));
}

async function protocolsOverTime(
  traffic: Traffic,
): Promise<Pick<NetworkOverview, 'sessions' | 'barMs' | 'times' | 'protocols'>> {
  const { barMs, bars } = await traffic.histogram(BEGUN);
  const places = new Map(bars.map(({ time }, at) => [Date.parse(time), at]));
  const by = [{ field: '@timestamp', every: barMs }, { field: 'network.protocol' }];
  const { items } = await traffic.group(BEGUN, { by, measures: [COUNT] }, MOST_CELLS);
  const series = new Map<string, number[]>();
  for (const row of items) {
    const protocol = String(row['network.protocol']);
    const counts = series.get(protocol) ?? bars.map(() => 0);
    const at = places.get(Date.parse(String(row['@timestamp'])));
    if (at !== undefined) counts[at] = Number(row.count);
    series.set(protocol, counts);
  }
  const named = [...series]
    .map(([protocol, sessions]) => ({ protocol, sessions }))
    .toSorted((a, b) => sum(b.sessions) - sum(a.sessions))
    .slice(0, PROTOCOLS);
  const rest = bars.map(({ count }, at) => count - sum(named.map((one) => one.sessions[at] ?? 0)));
  return {
    sessions: sum(bars.map(({ count }) => count)),
    barMs,
    times: bars.map(({ time }) => time),
    protocols: [...named, { protocol: null, sessions: rest }],
  };
}

export async function overviewOf(traffic: Traffic): Promise<NetworkOverview> {
  const pairs = await volumes(traffic, ['source.ip', 'destination.ip'], CONVERSATIONS);
  return {
    sources: await talkers(traffic, 'source.ip'),
    destinations: await talkers(traffic, 'destination.ip'),
    conversations: pairs.largest.map(
      ({ addresses: [sourceIP = '', destinationIP = ''], ...volume }) => ({
        sourceIP,
        destinationIP,
        ...volume,
      }),
    ),
    conversationCount: pairs.total,
    ...(await protocolsOverTime(traffic)),
  };
}
