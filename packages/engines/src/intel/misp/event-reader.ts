import { strictestTlp } from '@parapet/core';
import { threatsOf } from '../../indicators/topics';
import { DamagedFile, type ReadReport } from '../../text/read-report';
import { recogniseDocument } from '../document-kind';
import { readJsonDocuments } from '../json-document';
import { distinct, isWebLink } from '../lenient-fields';
import type { Claim, Entity, IntelReader, IntelRecord } from '../records';
import { attributeValues } from './attribute-values';
import { clusterEntity, clusterTag, entityTypeOfGalaxy } from './cluster';
import { eventSchema, unwrapEvents, type MispAttribute, type MispEvent } from './event';
import { MAX_TAGS, meaningOfTags } from './tags';

function attributesOf({ Attribute: loose, Object: objects }: MispEvent): MispAttribute[] {
  const held = objects.flatMap((object) =>
    object.Attribute.map((attribute) => ({
      ...attribute,
      comment: attribute.comment ?? object.comment,
      deleted: attribute.deleted || object.deleted,
      first_seen: attribute.first_seen ?? object.first_seen,
      last_seen: attribute.last_seen ?? object.last_seen,
    })),
  );
  return [...loose, ...held];
}

function entitiesIn(galaxies: MispEvent['Galaxy']): Entity[] {
  return galaxies.flatMap(({ type: galaxy, GalaxyCluster: clusters }) => {
    const type = entityTypeOfGalaxy(galaxy);
    if (!type) return [];
    return clusters.map((cluster) => {
      // Before clusters had a `collection_uuid`, all of one galaxy's carried the same `uuid`.
      const uuid = cluster.collection_uuid ? cluster.uuid : undefined;
      return clusterEntity({ ...cluster, uuid }, galaxy, type);
    });
  });
}

function tagsOn({ Tag: tags, Galaxy: galaxies }: Pick<MispEvent, 'Tag' | 'Galaxy'>): string[] {
  const clusters = galaxies.flatMap(({ type, GalaxyCluster: held }) =>
    held.map(({ value }) => clusterTag(type, value)),
  );
  return [...new Set([...tags, ...clusters])];
}

function recordsOf(event: MispEvent, report: ReadReport): IntelRecord[] {
  const attributes = attributesOf(event);
  const analysis = attributes.filter((one) => !one.deleted && !meaningOfTags(one.Tag).tlp);
  const links = distinct(
    analysis
      .filter(({ type }) => type === 'link')
      .map(({ value }) => value)
      .filter(isWebLink),
  );
  const whole = meaningOfTags(tagsOn(event));
  const named = entitiesIn([event, ...analysis].flatMap((one) => one.Galaxy));
  const countries = new Map<string | undefined, string | undefined>(
    named.map((one) => [one.name, one.country]),
  );
  const threats = threatsOf([event.info, ...whole.tags].join(' '));

  const claims = attributes.flatMap((attribute): Claim[] => {
    const own = meaningOfTags(tagsOn(attribute));
    const group = own.group ?? whole.group;
    const [{ uuid: about, info: title } = event] = attribute.Event;
    const said = {
      kind: 'claim' as const,
      ref: attribute.uuid,
      about,
      report: title,
      link: links?.[0],
      note: attribute.comment,
      tags: distinct([
        ...threatsOf([attribute.comment, ...own.tags].join(' ')),
        ...threats,
        ...own.tags,
        ...whole.tags,
      ])?.slice(0, MAX_TAGS),
      confidence: own.confidence ?? whole.confidence,
      tlp: strictestTlp([own.tlp, whole.tlp]) ?? undefined,
      firstSeen: attribute.first_seen ?? event.date,
      lastSeen: attribute.last_seen,
      actionable: attribute.to_ids === false ? false : undefined,
      revoked: attribute.deleted || undefined,
      group,
      country: countries.get(group),
    };
    return attributeValues(attribute.type ?? 'no type', attribute.value ?? '', report).map(
      (found) => {
        if (said.revoked) report.tally('Deleted, and so not listed', found.value);
        else if (said.actionable === false)
          report.tally('Not marked for detection (to_ids), and so kept as context', found.type);
        return { ...said, ...found };
      },
    );
  });
  if (event.info === undefined) return claims;

  const { tlp, confidence } = whole;
  const ref = event.uuid ?? `misp-event:${event.info}`;
  const summary = analysis.find(
    ({ type, category }) =>
      category === 'External analysis' && (type === 'comment' || type === 'text'),
  );
  return [
    {
      kind: 'entity',
      type: 'report',
      ref,
      name: event.info,
      description: summary?.value,
      links,
      credit: event.Orgc,
      confidence,
      tlp,
      firstSeen: event.date,
      modified: event.timestamp,
    },
    ...[...new Map(named.map((entity) => [entity.ref, entity])).values()].flatMap(
      (entity): IntelRecord[] => [
        { ...entity, tlp },
        { kind: 'relation', type: 'mentions', from: ref, to: entity.ref, tlp },
      ],
    ),
    ...claims,
  ];
}

export const mispReader: IntelReader = {
  id: 'misp',
  title: 'MISP event',
  recognise: recogniseDocument('misp'),
  async *read(source, { report }) {
    const events = unwrapEvents(await readJsonDocuments(source));
    if (events.length === 0) throw new DamagedFile('The file holds no MISP event.');
    for (const event of events) yield recordsOf(eventSchema.parse(event), report);
  },
};
