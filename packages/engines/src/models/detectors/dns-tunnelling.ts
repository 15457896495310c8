import { fieldIs, formatCount, HOUR, pluralise } from '@parapet/core';
import { getDomain } from 'tldts';
import type { Claim, Detector, Sample, Table } from '../detector';
import { episodeAt, pushWithin, untold, type Episode } from '../episodes';
import {
  addToTimeline,
  clientIs,
  confidenceOf,
  newTimeline,
  rounded,
  spanText,
  timelineChart,
  type Timeline,
} from '../explaining';
import { randomnessOf, RANDOM_FROM } from '../letter-pairs';
import { hashOf } from '../memory';
import { isLocalName, isVendorName } from '../vendors';

const PAUSE = 2 * HOUR;
const MAX_REMEMBERED = 256;
const LEAST_LABEL = 12;
const LEAST_PAYLOAD = 20;
/** Their answers can carry much data back, and ordinary hosts seldom ask for them. */
const ROOMY_TYPES = new Set(['TXT', 'NULL', 'CNAME', 'MX', 'SRV', 'ANY', 'TYPE10', 'TYPE65399']);
const HEX = /^[\da-f]+$/;
/** MD5, SHA-1 and SHA-256, by which antivirus services and CDNs name things. */
const DIGEST = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/;

interface Question extends Sample {
  client: string;
  domain: string;
  payload: number;
  isRoomy: boolean;
  isDigest: boolean;
  isVerdict: boolean;
}

interface Channel {
  /** The labels that all of its names end with. */
  zone: string;
  /** Hashes of the latest names. */
  names: [hash: number, isExplained: boolean][];
  total: number;
  told: number;
  characters: number;
  roomy: number;
  /** Names that are a digest, or were answered as a block list answers. */
  explained: number;
  timeline: Timeline;
  /** When a name was last new. */
  newest: number;
}

const CHANNELS: Table<(Episode & Channel)[]> = { name: 'channel', start: () => [] };

// Text in hex is mostly digits, which the letter pairs let pass.
const isEncoded = (label: string): boolean =>
  label.length >= LEAST_LABEL && (HEX.test(label) || randomnessOf(label) > RANDOM_FROM);

function sharedZone(zone: string, name: string): string {
  let shared = zone;
  while (shared.includes('.') && !name.endsWith(`.${shared}`)) {
    shared = shared.slice(shared.indexOf('.') + 1);
  }
  return shared;
}

function claimOf(client: string, channel: Episode & Channel, least: number): Claim<Question> {
  const { zone, total, characters, roomy, first, newest: last } = channel;
  const mean = rounded(characters / total);
  return {
    title: `${client} is tunnelling through DNS to ${zone}`,
    description: `${pluralise(total, 'distinct name')} under ${zone} in ${spanText(first, last)}, with ${mean} encoded characters each and ${formatCount(characters)} in all.`,
    severity: 'high',
    confidence: confidenceOf(total, least),
    source: client,
    target: zone,
    signature: zone,
    domains: [zone],
    first,
    last,
    query: `${clientIs(client)} and ${
      /^[\w.-]+$/.test(zone) ? `dns.question.name:*.${zone}` : fieldIs('message', zone)
    }`,
    explanation: {
      figures: [
        { label: 'Distinct names', value: total },
        { label: 'Encoded characters in a name', value: mean },
        { label: 'Encoded characters in all', value: characters },
        { label: 'TXT, NULL and like questions', value: rounded((roomy / total) * 100), unit: '%' },
      ],
      chart: timelineChart(channel.timeline, 'Encoded characters'),
    },
  };
}

export const dnsTunnelling: Detector<Question> = {
  screens: 'lookup',

  sample(sighting, keep) {
    if (sighting.type !== 'lookup' || sighting.name.length <= LEAST_PAYLOAD + 4) return;
    const { time, client, name, isVerdict } = sighting;
    if (isLocalName(name) || isVendorName(name)) return;
    // A tunnel's names need not be valid host names.
    const domain = getDomain(name, { extractHostname: false, validateHostname: false });
    if (!domain) return;
    const encoded = name.slice(0, -domain.length).split('.').filter(isEncoded).join('');
    if (encoded.length < LEAST_PAYLOAD) return;
    keep({
      time,
      group: `${client} ${domain}`,
      kind: name,
      count: 1,
      client,
      domain,
      payload: encoded.length,
      isRoomy: ROOMY_TYPES.has(sighting.recordType),
      isDigest: DIGEST.test(encoded),
      isVerdict,
    });
  },

  keysOf: ({ group }) => [[CHANNELS, group]],

  learn(sample, context) {
    const { time, group, kind: name, payload, isRoomy } = sample;
    const channel = episodeAt(context.recall(CHANNELS, group), time, PAUSE, (): Channel => ({
      zone: name.slice(name.indexOf('.') + 1),
      names: [],
      total: 0,
      told: 0,
      characters: 0,
      roomy: 0,
      explained: 0,
      timeline: newTimeline(),
      newest: time,
    }));
    const hash = hashOf(name);
    let known = channel.names.find(([one]) => one === hash);
    if (!known) {
      known = pushWithin(channel.names, [hash, false], MAX_REMEMBERED);
      channel.zone = sharedZone(channel.zone, name);
      channel.newest = Math.max(channel.newest, time);
      channel.total += 1;
      channel.characters += payload;
      channel.roomy += Number(isRoomy);
      addToTimeline(channel.timeline, time, payload);
    }
    // Suricata logs the answer apart from its question.
    if (!known[1] && (sample.isVerdict || (sample.isDigest && !isRoomy))) {
      known[1] = true;
      channel.explained += 1;
    }
    const { total, characters, roomy, explained } = channel;
    const least = context.parameter('names');
    const weight = roomy > total / 2 ? 2 : 1;
    const carriesData =
      (characters / total) * weight >= context.parameter('length') ||
      characters >= context.parameter('total');
    if (channel.told === 0 && (total < least || !carriesData || explained > total / 2)) return;
    context.raise(group, untold(channel), () => claimOf(sample.client, channel, least));
  },
};
