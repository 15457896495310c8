import { SECOND, strictestTlp, type IndicatorType, type Tlp } from '@parapet/core';
import { describe, stableUuid, type Disclosed, type IndicatorWriter } from './writer';

const NETWORK = 'Network activity';
const PAYLOAD = 'Payload delivery';

// MISP has no type of its own for JA4, nor for most currencies.
const KINDS: Record<IndicatorType, [type: string, category: string]> = {
  ipv4: ['ip-dst', NETWORK],
  ipv6: ['ip-dst', NETWORK],
  cidr: ['ip-dst', NETWORK],
  domain: ['domain', NETWORK],
  url: ['url', NETWORK],
  email: ['email', NETWORK],
  md5: ['md5', PAYLOAD],
  sha1: ['sha1', PAYLOAD],
  sha256: ['sha256', PAYLOAD],
  ja3: ['ja3-fingerprint-md5', NETWORK],
  ja4: ['text', NETWORK],
  wallet: ['text', 'Financial fraud'],
};
const BITCOIN = /^(?:bc1|[13])/;
const UNDEFINED_THREAT_LEVEL = '4';
const ANALYSIS_COMPLETE = '2';
const THIS_ORGANISATION_ONLY = '0';
const AS_THE_EVENT = '5';

const tagsOf = (names: string[], tlp: Tlp | null): object[] =>
  [...(tlp ? [`tlp:${tlp}`] : []), ...names].map((name) => ({ name }));

function attributeOf(item: Disclosed, uuid: string, timestamp: string): object {
  const { ioc, group, firstSeen, lastSeen } = item;
  const [type, category] = KINDS[item.type];
  const actor = group ? [`misp-galaxy:threat-actor="${group}"`] : [];
  return {
    uuid,
    type: item.type === 'wallet' && BITCOIN.test(ioc) ? 'btc' : type,
    category,
    value: ioc,
    to_ids: item.malicious,
    distribution: AS_THE_EVENT,
    timestamp,
    comment: describe(item),
    first_seen: firstSeen < lastSeen ? firstSeen : lastSeen,
    last_seen: lastSeen,
    Tag: tagsOf([...item.tags, ...actor], item.tlp),
  };
}

export const mispWriter: IndicatorWriter = {
  mediaType: 'application/json',
  extension: 'misp.json',
  async *write(pages, { publisher, now }) {
    const timestamp = String(Math.floor(Date.parse(now) / SECOND));
    // MISP refuses an attribute whose uuid another event has, so the event's is stable too.
    const event = JSON.stringify({
      uuid: stableUuid(publisher.id, 'event'),
      info: `Indicators from ${publisher.name}`,
      date: now.slice(0, 10),
      timestamp,
      published: false,
      threat_level_id: UNDEFINED_THREAT_LEVEL,
      analysis: ANALYSIS_COMPLETE,
      distribution: THIS_ORGANISATION_ONLY,
      Orgc: { name: publisher.name, uuid: stableUuid(publisher.id) },
    });
    yield `{"Event":${event.slice(0, -1)},"Attribute":[`;
    let count = 0;
    let strictest: Tlp | null = null;
    for await (const page of pages) {
      strictest = strictestTlp([strictest, ...page.map(({ tlp }) => tlp)]);
      yield page
        .map((item) => attributeOf(item, stableUuid(publisher.id, item.ioc), timestamp))
        .map((attribute) => `${count++ > 0 ? ',' : ''}\n${JSON.stringify(attribute)}`)
        .join('');
    }
    yield `\n],"Tag":${JSON.stringify(tagsOf([], strictest))}}}\n`;
  },
};
