import { z } from 'zod';
import { isJsonObject } from '../json-document';
import { flag, lenient, listOf, percentage, text, texts, time } from '../lenient-fields';

const members = lenient((value) => (isJsonObject(value) ? value : {}));

/** What is read of any object. A property that its type does not have is empty. */
export const stixObjectSchema = z.looseObject({
  type: z.string().min(1),
  id: z.string().min(1),
  name: text,
  description: text,
  created: time,
  modified: time,
  revoked: flag,
  confidence: percentage,
  labels: texts,
  created_by_ref: text,
  object_marking_refs: texts,
  granular_markings: listOf(z.object({ marking_ref: text })),
  external_references: listOf(z.object({ source_name: text, external_id: text, url: text })),
});

export type StixObject = z.output<typeof stixObjectSchema>;

export const indicatorSchema = z.object({
  pattern: text,
  pattern_type: text,
  indicator_types: texts,
  valid_from: time,
  valid_until: time,
  x_opencti_score: percentage,
});

export const observedSchema = z.object({
  first_observed: time,
  last_observed: time,
  objects: members,
});

export const entitySchema = z.object({
  aliases: texts,
  x_mitre_aliases: texts,
  x_mitre_deprecated: flag,
  x_mitre_shortname: text,
  kill_chain_phases: listOf(z.object({ phase_name: text })),
  first_seen: time,
  last_seen: time,
  published: time,
  threat_actor_types: texts,
  malware_types: texts,
  primary_motivation: text,
  secondary_motivations: texts,
  goals: texts,
  objective: text,
});

export const relationshipSchema = z.object({
  relationship_type: z.string(),
  source_ref: z.string(),
  target_ref: z.string(),
});

export const markingSchema = z.object({ definition: members, extensions: members });

export function typeOfId(id: string): string {
  return id.split('--', 1)[0] ?? '';
}
