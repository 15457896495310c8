import { z } from 'zod';
import { isJsonObject } from '../json-document';
import { flag, lenient, listOf, text, time } from '../lenient-fields';
import { clusterSchema } from './cluster';

const UUID = /^[\da-f-]{36}$/i;
const MAX_WRAPPINGS = 4;

const tags = listOf(z.object({ name: z.string().trim() }).transform(({ name }) => name));
const galaxies = listOf(z.object({ type: z.string(), GalaxyCluster: listOf(clusterSchema) }));
const sightable = { comment: text, deleted: flag, first_seen: time, last_seen: time };

const attributeSchema = z.object({
  ...sightable,
  uuid: text,
  type: text,
  category: text,
  value: text,
  to_ids: flag,
  timestamp: time,
  Tag: tags,
  Galaxy: galaxies,
  // Only in the answer to a search for attributes.
  Event: listOf(z.object({ uuid: text, info: text })),
});

const objectSchema = z.object({ ...sightable, Attribute: listOf(attributeSchema) });

export const eventSchema = z.object({
  uuid: text,
  info: text,
  date: time,
  timestamp: time,
  Orgc: lenient((value) => (isJsonObject(value) ? text.parse(value['name']) : undefined)),
  Tag: tags,
  Galaxy: galaxies,
  Attribute: listOf(attributeSchema),
  Object: listOf(objectSchema),
});

export type MispEvent = z.output<typeof eventSchema>;
export type MispAttribute = z.output<typeof attributeSchema>;

/** Out of `response`, `Event` and arrays. A feed's manifest has them by uuid, without attributes. */
export function unwrapEvents(value: unknown, depth = 0): unknown[] {
  if (depth > MAX_WRAPPINGS) return [];
  if (Array.isArray(value)) return value.flatMap((one) => unwrapEvents(one, depth + 1));
  if (!isJsonObject(value)) return [];
  const inner = value['response'] ?? value['Event'];
  if (inner) return unwrapEvents(inner, depth + 1);
  if (['info', 'Attribute', 'Object'].some((key) => key in value)) return [value];
  return Object.entries(value).flatMap(([uuid, entry]) =>
    UUID.test(uuid) && isJsonObject(entry) ? [{ ...entry, uuid }] : [],
  );
}
