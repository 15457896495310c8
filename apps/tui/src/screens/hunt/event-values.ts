import { valuesOf } from '@parapet/api-client';
import type { HuntRow } from '@parapet/core';
import type { ShownValue } from '../../ui/shown-values';

const TIMES = ['@timestamp', 'event.ingested'];
const INTERNAL = ['event.id', 'organisationId'];

/** Every value of an event, and not only those that a list has columns for. */
export function eventValues(event: HuntRow): ShownValue[] {
  return Object.keys(event)
    .filter((field) => !INTERNAL.includes(field))
    .flatMap((field) =>
      valuesOf(event, field).map((value) => ({
        label: field,
        text: String(value),
        kind: TIMES.includes(field) ? 'time' : typeof value === 'string' ? 'text' : 'quantity',
        eventField: field,
        isRaw: field === 'event.original',
      })),
    );
}
