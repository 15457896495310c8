export const ENTITY_TYPES = [
  'actor',
  'campaign',
  'malware',
  'tool',
  'report',
  'vulnerability',
  'technique',
  'tactic',
  'mitigation',
] as const;
export type EntityType = (typeof ENTITY_TYPES)[number];

export const HARMS = ['extortion', 'sabotage', 'disruption'] as const;
export type Harm = (typeof HARMS)[number];

export const ACTIVE_WITHIN_DAYS = 365;
export const MAX_ENTITY_INDICATORS = 100;

const SEEN_FROM_THE_OTHER_END = new Map([
  ['attributed-to', 'behind'],
  ['indicates', 'indicated by'],
  ['lists', 'listed by'],
  ['mentions', 'mentioned in'],
  ['mitigates', 'mitigated by'],
  ['related-to', 'related to'],
  ['revoked-by', 'replaces'],
  ['similar', 'similar'],
  ['subtechnique-of', 'parent of'],
  ['targets', 'targeted by'],
  ['used-by', 'uses'],
  ['uses', 'used by'],
]);

/** A relation in words, as read from its start or, when `incoming`, from its end. */
export function relationPhrase(type: string, incoming: boolean): string {
  const words = type.replaceAll('-', ' ');
  return incoming ? (SEEN_FROM_THE_OTHER_END.get(type) ?? `← ${words}`) : words;
}

/** As analysts cite it: `T1566 Phishing`. */
export function entityLabel(entity: { name: string; externalId?: string | null }): string {
  const { name, externalId } = entity;
  return externalId && !name.includes(externalId) ? `${externalId} ${name}` : name;
}
