import { EVENT_FIELDS, type EventField, type FieldValue } from '@parapet/core';
import { normalAddress } from '../indicators/network';
import { aliasedField } from './aliases';
import type { EventFields } from './reader';
import type { TimeReader } from './times';

const MAX_REMEMBERED_NAMES = 10_000;
const WITH_PORT = /^(?:\[(.+)\](?::\d+)?|([\d.]+):\d+)$/;
const SET_BY_THE_STORE = new Set<string>(['event.id', 'event.ingested', 'event.original']);
const MUST_BE_TEXT = new Set<string>(['event.dataset', 'message']);

type Fit = (value: FieldValue) => string | number | undefined;

/** In normal form, from an address that may carry a port. */
export function addressIn(text: string): string | undefined {
  const plain = normalAddress(text);
  if (plain !== undefined) return plain;
  const [, bracketed, dotted] = WITH_PORT.exec(text.trim()) ?? [];
  return normalAddress(bracketed ?? dotted ?? text.trim());
}

const asText: Fit = (value) =>
  typeof value === 'string' ? value : typeof value === 'number' ? String(value) : undefined;

const asAddress: Fit = (value) => (typeof value === 'string' ? addressIn(value) : undefined);

const asIntegerIn =
  (least: number, most: number): Fit =>
  (value) => {
    const number = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
    if (typeof number !== 'number' || !Number.isInteger(number)) return undefined;
    return number >= least && number <= most ? number : undefined;
  };

interface Mapping {
  field: EventField;
  isAlias: boolean;
  fit: Fit;
}

/** Works out the catalogue's fields for the records of one file, from their own. */
export class CommonFields {
  /** Whether the last record had a field moved or added, or one that does not fit the catalogue. */
  irregular = false;
  private readonly mappings = new Map<string, Mapping | null>();

  constructor(private readonly times: TimeReader) {}

  /** A field under the catalogue's name wins over an alias, and an earlier alias over a later. */
  derive(fields: EventFields, line: number): EventFields {
    this.irregular = false;
    const derived: EventFields = {};
    let misfits: EventField[] | undefined;
    let time = this.times.read(fields['@timestamp']);
    for (const name in fields) {
      const mapping = this.mappingOf(name);
      const value = fields[name];
      if (mapping === null || value === undefined || value === null) continue;
      const { field, isAlias, fit } = mapping;
      if (field === '@timestamp') {
        if (isAlias) time ??= this.times.read(value);
        else if (time === undefined) this.setAside(fields, name);
        continue;
      }
      const fitted = fit(value);
      if (isAlias) {
        if (fitted !== undefined) derived[field] ??= fitted;
      } else if (SET_BY_THE_STORE.has(name) || (fitted === undefined && MUST_BE_TEXT.has(name))) {
        this.setAside(fields, name);
      } else if (fitted === undefined) {
        (misfits ??= []).push(field);
        this.irregular = true;
      } else {
        derived[field] = fitted;
      }
    }
    // A list, say, stays as the record has it, and no alias takes its place.
    if (misfits) for (const field of misfits) delete derived[field];
    this.times.stamp(derived, time, line);
    if (time === undefined) this.irregular = true;
    return derived;
  }

  /** Fits what a dialect made of a record to the catalogue. Aliases play no part. */
  adopt(
    common: EventFields,
    fields: EventFields,
    line: number,
    otherTime = fields['@timestamp'],
  ): EventFields {
    const derived: EventFields = {};
    for (const name in common) {
      const value = common[name];
      if (value === undefined || value === null || value === '' || name === '@timestamp') continue;
      const mapping = this.mappingOf(name);
      const fitted = mapping === null || mapping.isAlias ? value : mapping.fit(value);
      if (fitted !== undefined) derived[name] = fitted;
    }
    const time = this.times.read(common['@timestamp']) ?? this.times.read(otherTime);
    this.times.stamp(derived, time, line);

    // A shipper may have added some of the catalogue's names.
    for (const name in fields) {
      const mapping = this.mappingOf(name);
      const value = fields[name];
      if (mapping === null || mapping.isAlias || value === undefined || value === null) continue;
      const fitted = mapping.fit(value);
      const isOverruled = name in derived && derived[name] !== fitted;
      if (isOverruled || SET_BY_THE_STORE.has(name)) this.setAside(fields, name);
      else if (fitted !== undefined) derived[name] = fitted;
      else if (MUST_BE_TEXT.has(name)) this.setAside(fields, name);
    }
    return derived;
  }

  private setAside(fields: EventFields, name: string): void {
    fields[`record.${name}`] = fields[name];
    fields[name] = undefined;
    this.irregular = true;
  }

  private mappingOf(name: string): Mapping | null {
    let mapping = this.mappings.get(name);
    if (mapping !== undefined) return mapping;
    const isAlias = !Object.hasOwn(EVENT_FIELDS, name);
    const field = isAlias ? aliasedField(name) : (name as EventField);
    mapping = field ? { field, isAlias, fit: fitFor(field) } : null;
    if (this.mappings.size < MAX_REMEMBERED_NAMES) this.mappings.set(name, mapping);
    return mapping;
  }
}

function fitFor(field: EventField): Fit {
  if (field === 'http.response.status_code') return asIntegerIn(100, 599);
  if (field.endsWith('.port')) return asIntegerIn(0, 65_535);
  if (EVENT_FIELDS[field] === 'number') return asIntegerIn(0, Number.MAX_SAFE_INTEGER);
  return EVENT_FIELDS[field] === 'ip' ? asAddress : asText;
}
