import { tlpAllows } from '@parapet/core';
import { countryCode, distinct, isWebLink, text, texts } from '../lenient-fields';
import type { Entity, EntityType } from '../records';
import type { Bundle } from './bundle';
import { entitySchema, type StixObject } from './stix-object';

export const ENTITY_TYPES = new Map<string, EntityType>([
  ['threat-actor', 'actor'],
  ['intrusion-set', 'actor'],
  ['campaign', 'campaign'],
  ['attack-pattern', 'technique'],
  ['x-mitre-tactic', 'tactic'],
  ['malware', 'malware'],
  ['tool', 'tool'],
  ['report', 'report'],
  ['grouping', 'report'],
  ['vulnerability', 'vulnerability'],
  ['course-of-action', 'mitigation'],
]);
const MAX_SECTORS = 30;

function externalIdOf({ external_references: references }: StixObject): string | undefined {
  const from = (source: RegExp): string | undefined =>
    references.find((one) => one.external_id && source.test(one.source_name ?? ''))?.external_id;
  return from(/^mitre[ -].*att[a&]ck$/i) ?? from(/^(?:cve|capec)$/i);
}

/** A victim by its sectors, or a place by its name. */
function targetNames(target: StixObject): (string | undefined)[] {
  if (target.type === 'location') return [target.name ?? text.parse(target['country'])];
  if (target.type !== 'identity') return [];
  const { sectors } = target;
  return Array.isArray(sectors) ? texts.parse(sectors.slice(0, MAX_SECTORS)) : [target.name];
}

export function entityOf(object: StixObject, type: EntityType, bundle: Bundle): Entity {
  const said = entitySchema.parse(object);
  const tlp = bundle.markings.tlpOf(object);
  const near = (way: string): StixObject[] =>
    bundle
      .neighbours(object.id, way)
      .flatMap((one) => (tlpAllows(tlp ?? 'clear', one.tlp) ? one.object : []));
  const externalId = externalIdOf(object);
  const name = object.name ?? externalId ?? object.id;
  const origins = [...near('originates-from'), ...near('located-at')];
  // STIX 2.0 keeps these words in `labels`.
  const kinds = object['spec_version'] === undefined && type !== 'report' ? object.labels : [];
  const phases = type === 'technique' ? said.kill_chain_phases : [];
  return {
    kind: 'entity',
    type,
    ref: object.id,
    name,
    aliases: distinct([...said.aliases, ...said.x_mitre_aliases].filter((one) => one !== name)),
    description: object.description,
    externalId,
    country: origins.map((place) => countryCode(text.parse(place['country']))).find(Boolean),
    targets: distinct(near('targets').flatMap(targetNames)),
    motives: distinct([
      ...said.threat_actor_types,
      ...said.malware_types,
      ...kinds,
      said.primary_motivation,
      ...said.secondary_motivations,
      ...said.goals,
      said.objective,
    ]),
    tactics: distinct([said.x_mitre_shortname, ...phases.map((phase) => phase.phase_name)]),
    links: distinct(object.external_references.map(({ url }) => url).filter(isWebLink)),
    credit:
      bundle.markings.statementOf(object) ?? bundle.objects.get(object.created_by_ref ?? '')?.name,
    confidence: object.confidence,
    tlp,
    firstSeen: said.first_seen ?? said.published,
    lastSeen: said.last_seen,
    modified: object.modified,
    retired: object.revoked || said.x_mitre_deprecated || undefined,
  };
}
