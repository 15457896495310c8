import type { FieldValue, SecurityEvent } from '@parapet/core';
import type { EventFields, ParsedEvent } from './readers/reader';

/** Gives an event as a hunt would, to be kept as evidence. It copies the event, so call it sparingly. */
export type Cite = (event: ParsedEvent, position: number) => SecurityEvent;

/**
 * Looks at events as they pass: those of a file, of a live stream or of the store alike. They may come
 * in any order of time. What it finds is plain data, so that it can leave a worker.
 */
export interface Inspector<Result> {
  see(event: ParsedEvent, position: number): void;
  finish(): Result;
}

export function fieldOf({ derived, fields }: ParsedEvent, name: string): FieldValue | undefined {
  const value = derived?.[name] ?? fields[name];
  if (value === undefined) return undefined;
  // A name such as `constructor` would otherwise find what every object inherits.
  return typeof value === 'function' || name === '__proto__' ? undefined : value;
}

export function citing(stream: string, ingestedAt?: string): Cite {
  return ({ fields, derived, original }, position) => {
    const given = { 'event.id': `${stream}-${position}`, 'event.ingested': ingestedAt };
    const entries: [string, FieldValue][] = [];
    const parts: (EventFields | undefined)[] = [
      derived,
      fields,
      derived,
      given,
      { 'event.original': original },
    ];
    for (const part of parts) {
      for (const name in part) {
        const value = part[name];
        if (value !== undefined) entries.push([name, value]);
      }
    }
    return Object.fromEntries(entries) as SecurityEvent;
  };
}
