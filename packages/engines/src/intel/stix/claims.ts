import { strictestTlp, tlpAllows } from '@parapet/core';
import { normalDeclared } from '../../indicators/declared-type';
import type { TypedValue } from '../../indicators/normal-form';
import { threatsOf } from '../../indicators/topics';
import type { ReadReport } from '../../text/read-report';
import { isJsonObject } from '../json-document';
import { distinct, isWebLink, time, tlpNamed } from '../lenient-fields';
import type { Claim, Entity } from '../records';
import type { Bundle, Neighbour } from './bundle';
import { declaredByPath } from './object-paths';
import { BadPattern, parsePattern } from './pattern';
import { patternValues, type PatternValue } from './pattern-values';
import { indicatorSchema, observedSchema, type StixObject } from './stix-object';

const MAX_TAGS = 30;
const FOR_DETECTION = /^(?:malicious-activity|misp:to_ids="?true"?)$/i;

type Circumstances = Omit<Claim, keyof TypedValue>;

function observableValues(observable: unknown): TypedValue[] {
  if (!isJsonObject(observable) || typeof observable['type'] !== 'string') return [];
  const { type, value, address, hashes } = observable;
  const digests = Object.entries(isJsonObject(hashes) ? hashes : {});
  return [
    ...Object.entries({ value, address }),
    ...digests.map(([name, digest]) => [`hashes.${name.toLowerCase()}`, digest] as const),
  ].flatMap(([property, written]) => {
    if (typeof written !== 'string') return [];
    const declared = declaredByPath(`${type}:${property}`);
    return (declared && normalDeclared(declared, written)) ?? [];
  });
}

/** Turns a bundle's indicators and observables into claims. */
export class StixClaims {
  constructor(
    private readonly bundle: Bundle,
    private readonly entities: ReadonlyMap<string, Entity>,
    private readonly report: ReadReport,
  ) {}

  of(object: StixObject): Claim[] {
    return object.type === 'indicator' ? this.indicated(object) : this.observed(object);
  }

  private indicated(indicator: StixObject): Claim[] {
    const said = indicatorSchema.parse(indicator);
    const labels = [...said.indicator_types, ...indicator.labels];
    // As a revocation, it also takes back an earlier version that called the value malicious.
    const isBenign = labels.includes('benign');
    const sightings = this.bundle.neighbours(indicator.id, 'in sighting');
    const shared: Circumstances = {
      ...this.circumstances(indicator, labels),
      confidence: indicator.confidence ?? said.x_opencti_score,
      firstSeen: said.valid_from ?? indicator.created,
      lastSeen: distinct(sightings.map(({ object }) => time.parse(object['last_seen'])))
        ?.sort()
        .at(-1),
      expiresAt: said.valid_until,
      revoked: indicator.revoked || isBenign || undefined,
    };
    const values = this.valuesOf(indicator.id, said.pattern ?? '', said.pattern_type ?? 'stix');
    const sufficient = new Set(values.filter((one) => one.suffices).map(({ value }) => value));
    return values.map(({ type, value }) => {
      if (shared.revoked) this.report.tally('Revoked or benign, and so not listed', value);
      else if (!sufficient.has(value))
        this.report.tally('Only a part of a pattern, and so kept as context', value);
      return { ...shared, type, value, actionable: sufficient.has(value) && undefined };
    });
  }

  private valuesOf(id: string, pattern: string, language: string): PatternValue[] {
    if (language.toLowerCase() !== 'stix') {
      this.report.tally('Patterns in other languages were left out', language);
      return [];
    }
    try {
      return patternValues(parsePattern(pattern), this.report);
    } catch (error) {
      if (!(error instanceof BadPattern)) throw error;
      this.report.skipPart('Patterns that cannot be read were skipped', `${id}: ${error.message}`);
      return [];
    }
  }

  private observed(object: StixObject): Claim[] {
    const isObservation = object.type === 'observed-data';
    const observables = isObservation
      ? Object.values(observedSchema.parse(object).objects)
      : [object];
    const values = observables.flatMap(observableValues);
    if (values.length === 0) return [];
    const [holder] = this.bundle.neighbours(object.id, 'in observed-data');
    const { first_observed: first, last_observed: last } = holder?.object ?? object;
    const isForDetection =
      ['indicates', 'in malware'].some(
        (way) => this.bundle.neighbours(object.id, way).length > 0,
      ) || object.labels.some((label) => FOR_DETECTION.test(label));
    const shared: Circumstances = {
      ...this.circumstances(object, object.labels, holder),
      confidence: object.confidence,
      firstSeen: time.parse(first),
      lastSeen: time.parse(last),
      actionable: isForDetection && undefined,
      revoked: object.revoked || undefined,
    };
    if (!isForDetection)
      this.report.tally('Observed, not indicated, and so kept as context', object.type);
    return values.map((value) => ({ ...shared, ...value }));
  }

  private circumstances(object: StixObject, labels: string[], holder?: Neighbour): Circumstances {
    const { bundle } = this;
    const reports = [object, holder?.object ?? []]
      .flat()
      .flatMap(({ id }) => [
        ...bundle.neighbours(id, 'in report'),
        ...bundle.neighbours(id, 'in grouping'),
      ]);
    const tlp =
      strictestTlp([bundle.markings.tlpOf(object), holder?.tlp]) ??
      strictestTlp(reports.map((one) => one.tlp)) ??
      undefined;
    // A claim travels as far as its own marking allows, so it repeats nothing stricter.
    const open = (near: readonly Neighbour[]): Entity[] =>
      near.flatMap(
        (one) => (tlpAllows(tlp ?? 'clear', one.tlp) && this.entities.get(one.object.id)) || [],
      );
    const indicated = open(
      ['indicates', 'in malware'].flatMap((way) => bundle.neighbours(object.id, way)),
    ).slice(0, MAX_TAGS);
    const behind = indicated.flatMap(({ ref }) =>
      open(bundle.neighbours(ref, 'attributed-to').slice(0, 1)),
    );
    const actor = [...indicated, ...behind].find(({ type }) => type === 'actor');
    const [report] = open(reports);
    const malware = indicated.filter(({ type }) => type === 'malware');
    const note = distinct([object.name, object.description])?.join(': ');
    const kinds = malware.flatMap(({ motives = [] }) => [...motives.slice(0, MAX_TAGS), 'malware']);
    return {
      kind: 'claim',
      ref: object.id,
      about: report?.ref,
      report: report?.name,
      link: object.external_references.map(({ url }) => url).find(isWebLink) ?? report?.links?.[0],
      note,
      tags: distinct([
        ...threatsOf([...labels, note, ...kinds].join(' ')),
        ...malware.map(({ name }) => name),
        ...labels.filter((label) => !tlpNamed(label)),
      ])?.slice(0, MAX_TAGS),
      tlp,
      group: actor?.name,
      country: actor?.country,
    };
  }
}
