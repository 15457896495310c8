import type { Format, Sample } from '../readers/reader';
import { jsonOutlineOf, type JsonOutline } from './json-outline';

type DocumentKind = 'stix' | 'misp' | 'galaxy' | 'warninglist';

const STIX_ID = /^[a-z][a-z\d-]*--[\da-f]{8}-/i;
const STIX_KEYS = ['spec_version', 'pattern_type', 'object_marking_refs', 'created_by_ref'];
const MISP_WRAPPINGS = ['', 'Event.', 'response.', 'response.Event.'];
const MISP_KEYS = [
  'Attribute.to_ids',
  'Attribute.category',
  'Object.Attribute',
  'Object.template_uuid',
  'Galaxy.GalaxyCluster',
  'RelatedEvent.Event',
  'EventReport.content',
  'Orgc.name',
  'threat_level_id',
];
const MANIFEST_ENTRY = /^[\da-f-]{36}\.(?:Orgc|info)$/i;

function kindOf({ paths, isWhole, isFollowed }: JsonOutline): DocumentKind | undefined {
  const has = (path: string): boolean => paths.has(path);
  const [type, id = ''] = [paths.get('type'), paths.get('id')];
  if (
    STIX_ID.test(paths.get('objects.id') ?? '') ||
    STIX_KEYS.some((key) => has(`objects.${key}`)) ||
    (type === 'bundle' && has('objects')) ||
    (STIX_ID.test(id) && (type === undefined ? !isWhole : id.startsWith(`${type}--`)))
  )
    return 'stix';
  const isEvent = (at: string): boolean =>
    MISP_KEYS.some((key) => has(at + key)) ||
    (has(`${at}info`) && (has(`${at}Attribute`) || (at !== '' && has(`${at}uuid`))));
  if (MISP_WRAPPINGS.some(isEvent) || [...paths.keys()].some((path) => MANIFEST_ENTRY.test(path)))
    return 'misp';
  if (isFollowed) return undefined;
  if (has('values.value') && ['values.uuid', 'values.meta', 'authors'].some(has)) return 'galaxy';
  const isDescribed = has('name') && ['description', 'matching_attributes', 'version'].some(has);
  const holdsTexts = paths.get('list') !== undefined;
  return (holdsTexts && (isDescribed || !isWhole)) || (has('list') && has('matching_attributes'))
    ? 'warninglist'
    : undefined;
}

const kinds = new WeakMap<Sample, DocumentKind | undefined>();

/** One judgement for all of them, by where keys stand, so that no two can claim the same file. */
export function recogniseDocument(kind: DocumentKind): Format['recognise'] {
  return (sample) => {
    if (!kinds.has(sample)) {
      const outline = jsonOutlineOf(sample);
      kinds.set(sample, outline && kindOf(outline));
    }
    return kinds.get(sample) === kind ? 'certain' : 'no';
  };
}
