import { strictestTlp, type Tlp } from '@parapet/core';
import { isJsonObject } from '../json-document';
import { text, tlpNamed } from '../lenient-fields';
import { markingSchema, type StixObject } from './stix-object';

// Bundles refer to these without holding them: TLP 1, then TLP 2.
const STANDARD_MARKINGS: Record<string, Tlp> = {
  '613f2e26-407d-48c7-9eca-b8e91df99dc9': 'clear',
  '34098fce-860f-48ae-8e50-ebd3cc5e41da': 'green',
  'f88d31f6-486f-44da-b317-01333bde0b82': 'amber',
  '5e57c739-391a-4eb3-b6be-7d15ca92d5ed': 'red',
  '94868c89-83c2-464b-929b-a1a8aa3c8487': 'clear',
  'bab4a63c-aed9-4cf5-a766-dfca5abac2bb': 'green',
  '55d920b0-5e8b-4f79-9ee9-91f868d9b421': 'amber',
  '939a9414-2ddd-4d32-a0cd-375ea402b003': 'amber+strict',
  'e828b379-4e03-4974-9ac4-e53a884c97c1': 'red',
  // OpenCTI's own.
  '826578e1-40ad-459f-bc73-ede076f81f37': 'amber+strict',
};

export class Markings {
  private readonly levels = new Map(
    Object.entries(STANDARD_MARKINGS).map(([uuid, tlp]) => [`marking-definition--${uuid}`, tlp]),
  );
  private readonly statements = new Map<string, string>();
  private readonly found = new Map<StixObject, Tlp | undefined>();

  define(marking: StixObject): void {
    const { definition, extensions } = markingSchema.parse(marking);
    const colours = [definition, ...Object.values(extensions)]
      .filter(isJsonObject)
      .map(({ tlp, tlp_2_0: second }) => `tlp:${text.parse(tlp ?? second)}`);
    const statement = text.parse(definition['statement']);
    const level = strictestTlp([marking.name, statement, ...colours].map(tlpNamed));
    if (level) this.levels.set(marking.id, level);
    else if (statement) this.statements.set(marking.id, statement);
  }

  /** An object is kept whole, so the strictest marking on any part of it holds for all. */
  tlpOf(object: StixObject): Tlp | undefined {
    if (!this.found.has(object)) this.found.set(object, this.strictestOn(object));
    return this.found.get(object);
  }

  private strictestOn(object: StixObject): Tlp | undefined {
    const { object_marking_refs: whole, granular_markings: parts, labels } = object;
    const refs = [...whole, ...parts.map(({ marking_ref: ref }) => ref ?? '')];
    const levels = [...refs.map((ref) => this.levels.get(ref)), ...labels.map(tlpNamed)];
    return strictestTlp(levels) ?? undefined;
  }

  statementOf({ object_marking_refs: refs }: StixObject): string | undefined {
    return refs.map((ref) => this.statements.get(ref)).find(Boolean);
  }
}
