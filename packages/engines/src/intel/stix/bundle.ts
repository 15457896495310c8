import { strictestTlp, type Tlp } from '@parapet/core';
import { DamagedFile, type ReadReport } from '../../text/read-report';
import { isJsonObject } from '../json-document';
import { texts } from '../lenient-fields';
import type { Relation } from '../records';
import { Markings } from './markings';
import { relationshipSchema, stixObjectSchema, type StixObject } from './stix-object';

/** An object that another leads to, and the strictest marking on the way. */
export interface Neighbour {
  object: StixObject;
  tlp: Tlp | undefined;
}

const MAX_NEIGHBOURS = 200;
// Properties that name other objects, followed backwards under the name of the property's holder.
const HOLDERS = new Map([
  ['report', 'object_refs'],
  ['grouping', 'object_refs'],
  ['observed-data', 'object_refs'],
  ['malware', 'sample_refs'],
  ['sighting', 'sighting_of_ref'],
]);

function membersOf(document: unknown): unknown[] {
  if (!isJsonObject(document)) return [document];
  const { type, objects, more } = document;
  if (Array.isArray(objects)) return objects;
  // TAXII answers an empty page with no `objects` at all.
  const isEmpty = type === 'bundle' || more !== undefined || Object.keys(document).length === 0;
  if (isEmpty && objects) throw new DamagedFile('The "objects" of this STIX are no list.');
  return isEmpty ? [] : [document];
}

function supersedes(object: StixObject, earlier: StixObject | undefined): boolean {
  // No version may follow a revocation.
  if (!earlier || object.revoked || earlier.revoked) return !earlier?.revoked;
  return (object.modified ?? '') >= (earlier.modified ?? '');
}

/** The latest version of each object in a file, and the ways between them. */
export class Bundle {
  readonly objects = new Map<string, StixObject>();
  readonly markings = new Markings();
  readonly relations: Relation[] = [];
  private readonly ways = new Map<string, Neighbour[]>();

  constructor(documents: unknown[], report: ReadReport) {
    const members = documents.flatMap(membersOf);
    for (const [index, member] of members.entries()) {
      const { data } = stixObjectSchema.safeParse(member);
      if (!data) report.skipPart('Objects with no type or id were skipped', `number ${index + 1}`);
      else if (supersedes(data, this.objects.get(data.id))) this.objects.set(data.id, data);
    }
    if (members.length > 0 && this.objects.size === 0)
      throw new DamagedFile('This is not STIX 2: nothing in it has both a "type" and an "id".');
    for (const object of this.objects.values())
      if (object.type === 'marking-definition') this.markings.define(object);
    for (const object of this.objects.values()) this.connect(object, report);
  }

  /** `way` is a type of relationship, or `in report`, `in sighting` and so on. */
  neighbours(id: string, way: string): readonly Neighbour[] {
    return this.ways.get(`${way} ${id}`) ?? [];
  }

  private connect(object: StixObject, report: ReadReport): void {
    const holding = HOLDERS.get(object.type);
    for (const id of holding && !object.revoked ? texts.parse(object[holding]) : [])
      this.addWay(id, `in ${object.type}`, object);
    if (object.type !== 'relationship') return;

    const { data } = relationshipSchema.safeParse(object);
    if (!data) return report.skipPart('Relationships that lack an end were skipped', object.id);
    const { relationship_type: type, source_ref: from, target_ref: to } = data;
    const tlp = this.markings.tlpOf(object);
    const revoked = object.revoked || object['x_mitre_deprecated'] === true || undefined;
    this.relations.push({ kind: 'relation', type, from, to, tlp, revoked });
    const target = this.objects.get(to);
    if (target && !revoked && !target.revoked) this.addWay(from, type, target, tlp);
  }

  private addWay(from: string, way: string, object: StixObject, marked?: Tlp): void {
    const known = this.ways.get(`${way} ${from}`) ?? [];
    if (known.length === MAX_NEIGHBOURS) return;
    known.push({ object, tlp: strictestTlp([marked, this.markings.tlpOf(object)]) ?? undefined });
    this.ways.set(`${way} ${from}`, known);
  }
}
