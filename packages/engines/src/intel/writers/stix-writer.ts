import { SECOND, type IndicatorType } from '@parapet/core';
import { STIX_MARKINGS } from './stix-markings';
import {
  describe,
  stableUuid,
  type Disclosed,
  type IndicatorWriter,
  type Publication,
} from './writer';

type StixObject = Record<string, unknown> & { id: string };

// STIX has no object for the last three, so they take the custom ones that are most in use.
const PATHS: Record<Exclude<IndicatorType, 'cidr'>, string> = {
  ipv4: 'ipv4-addr:value',
  ipv6: 'ipv6-addr:value',
  domain: 'domain-name:value',
  url: 'url:value',
  email: 'email-addr:value',
  md5: 'file:hashes.MD5',
  sha1: "file:hashes.'SHA-1'",
  sha256: "file:hashes.'SHA-256'",
  ja3: 'x-ja3:value',
  ja4: 'x-ja4:value',
  wallet: 'cryptocurrency-wallet:value',
};

function pathOf({ type, ioc }: Disclosed): string {
  const family = ioc.includes(':') ? 'ipv6' : 'ipv4';
  return PATHS[type === 'cidr' ? family : type];
}

const patternOf = (item: Disclosed): string =>
  `[${pathOf(item)} = '${item.ioc.replace(/['\\]/g, '\\$&')}']`;

/** An indicator asks for detection, so what is only context goes as a bare observable. */
function observableOf(item: Disclosed, uuid: string): StixObject {
  const [type, , algorithm] = pathOf(item).replaceAll("'", '').split(/[:.]/);
  return {
    type,
    spec_version: '2.1',
    id: `${type}--${uuid}`,
    ...(algorithm ? { hashes: { [algorithm]: item.ioc } } : { value: item.ioc }),
  };
}

/** STIX wants an end that is later than the start, which a source's own times need not be. */
function validity({ firstSeen, expiresAt }: Disclosed): object {
  if (!expiresAt) return { valid_from: firstSeen };
  const latestStart = new Date(Date.parse(expiresAt) - SECOND).toISOString();
  return { valid_from: firstSeen < latestStart ? firstSeen : latestStart, valid_until: expiresAt };
}

function identityOf({ publisher, now }: Publication): StixObject {
  return {
    type: 'identity',
    spec_version: '2.1',
    id: `identity--${stableUuid(publisher.id)}`,
    created: publisher.createdAt,
    modified: now,
    name: publisher.name,
    identity_class: 'organization',
  };
}

/** What belongs to the indicator alone, and what several may have in common. */
function objectsOf(
  item: Disclosed,
  { publisher, now }: Publication,
  author: string,
): { own: StixObject[]; common: StixObject[] } {
  const { ioc, tlp, tags, group } = item;
  const marking = tlp ? [STIX_MARKINGS[tlp]] : [];
  const marked = tlp && { object_marking_refs: marking.map(({ id }) => id) };
  if (item.status === 'context') {
    const observable = observableOf(item, stableUuid(publisher.id, ioc));
    return { own: [{ ...observable, ...marked }], common: marking };
  }
  const object = (type: string, key: string[], properties: object): StixObject => ({
    type,
    spec_version: '2.1',
    id: `${type}--${stableUuid(publisher.id, type, ...key)}`,
    created_by_ref: author,
    created: item.createdAt,
    // Confidence falls with age, so each export is a new version.
    modified: now,
    ...properties,
    ...marked,
  });
  const indicator = object('indicator', [ioc], {
    name: ioc,
    description: describe(item),
    indicator_types: [item.malicious ? 'malicious-activity' : 'benign'],
    pattern: patternOf(item),
    pattern_type: 'stix',
    ...validity(item),
    confidence: Math.round(item.confidence * 100),
    ...(tags.length > 0 && { labels: tags }),
  });
  if (!group) return { own: [indicator], common: marking };
  const actor = object('intrusion-set', [group, tlp ?? ''], {
    name: group,
    created: publisher.createdAt,
  });
  const relationship = object('relationship', [ioc, actor.id], {
    relationship_type: 'indicates',
    source_ref: indicator.id,
    target_ref: actor.id,
  });
  return { own: [indicator, relationship], common: [...marking, actor] };
}

export const stixWriter: IndicatorWriter = {
  mediaType: 'application/stix+json;version=2.1',
  extension: 'stix.json',
  async *write(pages, publication) {
    const identity = identityOf(publication);
    const id = `bundle--${stableUuid(identity.id, publication.now)}`;
    yield `{"type":"bundle","id":"${id}","objects":[\n${JSON.stringify(identity)}`;
    const written = new Set<string>();
    const isNew = ({ id }: StixObject): boolean => !written.has(id) && Boolean(written.add(id));
    for await (const page of pages) {
      const objects = page.flatMap((item) => {
        const { own, common } = objectsOf(item, publication, identity.id);
        return [...common.filter(isNew), ...own];
      });
      yield objects.map((object) => `,\n${JSON.stringify(object)}`).join('');
    }
    yield '\n]}\n';
  },
};
