import { fieldIs, MINUTE, pluralise } from '@parapet/core';
import { isLocal, isOutside, isPrivate, networkOf } from '../addresses';
import { lastOf, type Claim, type Detector, type Sample, type Table } from '../detector';
import { addWithin, episodeAt, pushWithin, stretch, untold, type Episode } from '../episodes';
import {
  addToTimeline,
  between,
  confidenceOf,
  newTimeline,
  sizeText,
  spanText,
  timelineChart,
  type Timeline,
} from '../explaining';

const MAX_RECENT = 256;
const MAX_NAMED = { ports: 1100, hosts: 300 };
const PING = -1;
const TRACEROUTE = { from: 33_434, to: 33_600 };
/** Passive FTP, RPC and calls use many ports above this, so only a failure there is a probe. */
const SERVICE_PORTS = 10_000;
/** No ordinary program tries these on many unrelated hosts. */
const WORM_PORTS = new Set([21, 22, 23, 135, 139, 445, 1433, 2323, 3306, 3389, 5432, 5900, 6379]);

interface Probe {
  time: number;
  count: number;
  host: string;
  port: number;
  /** Probes that share it, on different hosts, are a sweep. */
  area: string;
  isBlocked: boolean;
}

interface Scan extends Episode {
  /** The host that was scanned, or the port that was swept. */
  aim: string | number;
  target: string;
  ports: number[];
  hosts: string[];
  total: number;
  told: number;
  blocked: number;
  timeline: Timeline;
}

type Activity = Episode & { recent: Probe[]; scans: Scan[] };

const SOURCES: Table<Activity[]> = { name: 'source', start: () => [] };

function areaOf(host: string, port: number): string {
  if (WORM_PORTS.has(port)) return '';
  return isPrivate(host) ? 'inside' : networkOf(host);
}

function add(scan: Scan, { time, count, host, port, isBlocked }: Probe): void {
  addWithin(scan.ports, port, MAX_NAMED.ports);
  addWithin(scan.hosts, host, MAX_NAMED.hosts);
  addToTimeline(scan.timeline, time, count);
  stretch(scan, time);
  scan.total += count;
  if (isBlocked) scan.blocked += count;
}

function newScan(aim: Scan['aim'], { time, host: target }: Probe): Scan {
  const tallies = { total: 0, told: 0, blocked: 0, timeline: newTimeline() };
  return { aim, target, ports: [], hosts: [], first: time, last: time, ...tallies };
}

function claimOf(source: string, scan: Scan, least: number): Claim<Sample & Probe> {
  const { aim, ports, hosts, total, blocked, first, last } = scan;
  const isSweep = typeof aim === 'number';
  const portText = aim === PING ? 'ping' : `port ${aim}`;
  const onPorts =
    isSweep && ports.length === 1 ? portText : `${sizeText(ports.length, MAX_NAMED.ports)} ports`;
  const onHosts = hosts.length === 1 ? aim : `${sizeText(hosts.length, MAX_NAMED.hosts)} hosts`;
  const isTurnedAway = blocked === total && isOutside(source);
  return {
    title: isSweep
      ? `${source} swept hosts by ${portText}`
      : `${source} scanned the ports of ${aim}`,
    description: `${pluralise(total, 'probe')} in ${spanText(first, last)}: ${onPorts} on ${onHosts}.`,
    severity: isTurnedAway ? 'low' : 'medium',
    confidence: confidenceOf(isSweep ? hosts.length : ports.length, least),
    source,
    target: scan.target,
    first,
    last,
    query: `${fieldIs('source.ip', source)} and ${between(first, last + MINUTE)}`,
    explanation: {
      figures: [
        { label: 'Probes', value: total },
        { label: 'Ports', value: ports.filter((port) => port !== PING).length },
        { label: 'Hosts', value: hosts.length },
        { label: 'Blocked', value: blocked },
      ],
      chart: timelineChart(scan.timeline, 'Probes'),
    },
  };
}

export const portScan: Detector<Sample & Probe> = {
  screens: 'connection',

  sample(sighting, keep) {
    if (sighting.type !== 'connection' || sighting.outcome === 'used' || sighting.isStray) return;
    const { time, client, server: host, port = PING, outcome, transport } = sighting;
    if (isLocal(host) || client === host) return;
    if (transport === 'udp' && port >= TRACEROUTE.from && port <= TRACEROUTE.to) return;
    if (outcome === 'unknown' && port >= SERVICE_PORTS) return;
    // With no word of the outcome, one port on many hosts may be ordinary work.
    const area = outcome === 'unknown' ? host : areaOf(host, port);
    const isBlocked = outcome === 'blocked';
    keep({ time, group: client, kind: `${host} ${port}`, count: 1, host, port, area, isBlocked });
  },

  keysOf: ({ group }) => [[SOURCES, group]],

  learn(sample, context) {
    const { time, group: source, count, host, port, area, isBlocked } = sample;
    const probe = { time, count, host, port, area, isBlocked };
    const window = context.parameter('minutes') * MINUTE;
    const activity = episodeAt(context.recall(SOURCES, source), time, window, () => ({
      recent: [],
      scans: [],
    }));
    const least = { ports: context.parameter('ports'), hosts: context.parameter('hosts') };
    activity.scans = activity.scans.filter(({ last }) => time - last <= window);
    let scan = activity.scans.find((one) =>
      typeof one.aim === 'number' ? one.ports.includes(port) : one.hosts.includes(host),
    );
    if (scan) {
      add(scan, probe);
      stretch(scan, lastOf(sample));
    } else {
      const recent = activity.recent.filter(
        (one) => Math.abs(one.time - time) <= window && (one.port !== port || one.host !== host),
      );
      pushWithin((activity.recent = recent), probe, MAX_RECENT);
      const onHost = recent.filter((one) => one.host === host);
      const onPort = recent.filter((one) => one.port === port && one.area === area);
      const isScan = onHost.length >= least.ports;
      if (!isScan && onPort.length < least.hosts) return;
      const probes = isScan ? onHost : onPort;
      activity.recent = recent.filter((one) => !probes.includes(one));
      // A scanner that moves on to the next host or port is still making the same scan.
      scan = activity.scans.find((one) => (typeof one.aim === 'string') === isScan);
      scan ??= pushWithin(activity.scans, newScan(isScan ? host : port, probe), 2);
      for (const one of probes) add(scan, one);
    }
    const found = scan;
    const isSweep = typeof scan.aim === 'number';
    context.raise(`${source} ${scan.aim}`, untold(scan), () =>
      claimOf(source, found, isSweep ? least.hosts : least.ports),
    );
  },
};
