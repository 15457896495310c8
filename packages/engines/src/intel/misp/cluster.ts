import { z } from 'zod';
import {
  countryCode,
  distinct,
  flag,
  isWebLink,
  listOf,
  percentage,
  text,
  texts,
} from '../lenient-fields';
import type { Entity, EntityType } from '../records';

// By the type of the galaxy; the first that fits.
const ENTITY_TYPES: readonly [RegExp, EntityType][] = [
  [/threat-actor|intrusion-set|activity-group|^groups$|^surveillance-vendor$/, 'actor'],
  [/campaign/, 'campaign'],
  [/attack-pattern|^mitre-ics-techniques$/, 'technique'],
  [/course-of-action/, 'mitigation'],
  [
    /malware|malpedia|ransomware|^(?:rat|backdoor|banker|botnet|stealer|wiper|android|cryptominers)$/,
    'malware',
  ],
  [/tool$|software$|^exploit-kit$|^tds$/, 'tool'],
];
const ATTACK_NAME = /^(.+) - ([TGSMC]\d{4}(?:\.\d{3})?)$/;
const ONION_LINK = /\.onion\b/i;

const metaSchema = z.object({
  synonyms: texts,
  country: texts,
  refs: texts,
  external_id: texts,
  kill_chain: texts,
  motive: texts,
  'cfr-type-of-incident': texts,
  'cfr-target-category': texts,
  'targeted-sector': texts,
  'cfr-suspected-victims': texts,
  'suspected-victims': texts,
  'attribution-confidence': texts,
});

export const clusterSchema = z.object({
  value: z.string().trim().min(1),
  uuid: text,
  collection_uuid: text,
  source: text,
  description: text,
  revoked: flag,
  meta: listOf(metaSchema),
  related: listOf(z.object({ 'dest-uuid': z.string(), type: z.string() })),
});

export type Cluster = z.output<typeof clusterSchema>;

export function entityTypeOfGalaxy(galaxy: string): EntityType | undefined {
  return ENTITY_TYPES.find(([name]) => name.test(galaxy))?.[1];
}

/** Without the id that ATT&CK's galaxies add: "APT28 - G0007". */
export function clusterName(value: string): string {
  return ATTACK_NAME.exec(value)?.[1] ?? value;
}

/** How MISP itself names a cluster, which serves where there is no uuid. */
export function clusterTag(galaxy: string, value: string): string {
  return `misp-galaxy:${galaxy}="${value}"`;
}

export function clusterEntity(cluster: Cluster, galaxy: string, type: EntityType): Entity {
  const [meta = metaSchema.parse({})] = cluster.meta;
  const name = clusterName(cluster.value);
  return {
    kind: 'entity',
    type,
    ref: cluster.uuid ?? clusterTag(galaxy, cluster.value),
    name,
    aliases: distinct(meta.synonyms.filter((synonym) => synonym !== name)),
    description: cluster.description,
    externalId: ATTACK_NAME.exec(cluster.value)?.[2] ?? meta.external_id[0],
    country: countryCode(meta.country[0]),
    targets: distinct([
      ...meta['cfr-target-category'],
      ...meta['targeted-sector'],
      ...meta['cfr-suspected-victims'],
      ...meta['suspected-victims'],
    ]),
    motives: distinct([
      ...meta['cfr-type-of-incident'],
      ...meta.motive,
      galaxy === 'ransomware' ? 'ransomware' : undefined,
    ]),
    tactics: distinct(meta.kill_chain.map((phase) => phase.split(':').at(-1))),
    // The ransomware galaxy's `links` are leak sites, and some of its `refs` are too.
    links: distinct(meta.refs.filter((link) => isWebLink(link) && !ONION_LINK.test(link))),
    credit: cluster.source,
    confidence: percentage.parse(meta['attribution-confidence'][0]),
    retired: cluster.revoked || undefined,
  };
}
