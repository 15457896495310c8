import { hash } from 'node:crypto';

export type StixSample = { id: string } & Record<string, unknown>;

const WRITTEN = '2024-01-01T00:00:00.000Z';

/** Its id follows from its type and name, so two files can speak of the same object. */
export function stixObject(type: string, name: string, more: object = {}): StixSample {
  const uuid = hash('md5', `${type} ${name}`).replace(
    /(.{8})(.{4}).(.{3}).(.{3})/,
    '$1-$2-4$3-8$4-',
  );
  const common = { spec_version: '2.1', created: WRITTEN, modified: WRITTEN };
  return { type, id: `${type}--${uuid}`, ...common, name, ...more };
}

export function stixRelation(
  from: StixSample,
  type: string,
  to: StixSample,
  more = {},
): StixSample {
  const ends = { relationship_type: type, source_ref: from.id, target_ref: to.id };
  return stixObject('relationship', `${from.id} ${type} ${to.id}`, { ...ends, ...more });
}

export function attackTechnique(id: string, name: string, more: object = {}): StixSample {
  const external_references = [{ source_name: 'mitre-attack', external_id: id }];
  return stixObject('attack-pattern', name, { external_references, ...more });
}

export function stixDomain(domain: string): StixSample {
  const pattern = `[domain-name:value = '${domain}']`;
  return stixObject('indicator', domain, { pattern, pattern_type: 'stix', valid_from: WRITTEN });
}

export function stixBundle(...objects: StixSample[]): string {
  return JSON.stringify({ type: 'bundle', id: stixObject('bundle', '').id, objects }, null, 1);
}

/** Two actors with one alias. One has a current campaign, a technique, an indicator and a report. */
export function sampleStory(): string {
  const description = 'It extorts <b>clinics</b>.';
  const heron = stixObject('intrusion-set', 'Red Heron', { aliases: ['Marsh'], description });
  const campaign = stixObject('campaign', 'Low Tide', { last_seen: new Date() });
  const kill_chain_phases = [{ kill_chain_name: 'mitre-attack', phase_name: 'initial-access' }];
  const phishing = attackTechnique('T1566', 'Phishing', { kill_chain_phases });
  const revoked = attackTechnique('T1193', 'Old Phishing', { revoked: true });
  const domain = stixDomain('lure.example');
  const place = stixObject('location', 'Nowhere', { country: 'XM' });
  return stixBundle(
    heron,
    campaign,
    phishing,
    revoked,
    domain,
    place,
    attackTechnique('T1486', 'Encryption'),
    stixObject('intrusion-set', 'Blue Crane', { aliases: ['Marsh'] }),
    stixObject('report', 'Findings', { description: 'All of it.', object_refs: [heron.id] }),
    stixRelation(heron, 'originates-from', place),
    stixRelation(campaign, 'attributed-to', heron),
    stixRelation(campaign, 'uses', revoked),
    stixRelation(revoked, 'revoked-by', phishing),
    stixRelation(domain, 'indicates', heron),
  );
}
