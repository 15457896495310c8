import { recogniseDocument } from '../document-kind';
import { readJsonDocuments } from '../json-document';
import { texts } from '../lenient-fields';
import type { Entity, IntelReader, Relation } from '../records';
import { Bundle } from './bundle';
import { StixClaims } from './claims';
import { ENTITY_TYPES, entityOf } from './entities';
import { typeOfId } from './stix-object';

const isEntity = (id: string): boolean => ENTITY_TYPES.has(typeOfId(id));

function contentsOf({ ref, tlp }: Entity, bundle: Bundle): Relation[] {
  return texts
    .parse(bundle.objects.get(ref)?.['object_refs'])
    .filter(isEntity)
    .map((to) => ({ kind: 'relation', type: 'mentions', from: ref, to, tlp }));
}

export const stixReader: IntelReader = {
  id: 'stix',
  title: 'STIX 2.0 or 2.1, such as ATT&CK',
  recognise: recogniseDocument('stix'),
  async *read(source, { report }) {
    const bundle = new Bundle(await readJsonDocuments(source), report);
    const entities = new Map<string, Entity>();
    for (const object of bundle.objects.values()) {
      const type = ENTITY_TYPES.get(object.type);
      if (type) entities.set(object.id, entityOf(object, type, bundle));
    }
    yield [...entities.values()];

    const reader = new StixClaims(bundle, entities, report);
    const claims = [...bundle.objects.values()].flatMap((object) => reader.of(object));
    yield claims;

    // An end may be on another page of the same collection, so its id has to tell what it is.
    const claimed = new Set(claims.map(({ ref }) => ref));
    const isKept = (id: string): boolean =>
      isEntity(id) || claimed.has(id) || (typeOfId(id) === 'indicator' && !bundle.objects.has(id));
    yield bundle.relations.filter(({ from, to }) => isKept(from) && isKept(to));
    yield [...entities.values()].flatMap((entity) => contentsOf(entity, bundle));
  },
};
