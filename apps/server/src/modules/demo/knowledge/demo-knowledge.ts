import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { api, DAY } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { ImportsService } from '../../imports/imports.service';
import { KnowledgeService } from '../../knowledge/knowledge.service';
import type { DemoPart } from '../demo-part';
import { STORIES, TECHNIQUES, type Story } from './stories';

const FILE = 'demo-groups.stix.json';

type StixObject = { id: string } & Record<string, unknown>;

function idOf(type: string, name: string): string {
  const digits = hash('md5', `${type} ${name}`);
  return `${type}--${digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-')}`;
}

function objectsOf(story: Story, now: Date): StixObject[] {
  const [firstSeen, lastSeen] = story.campaign.daysAgo.map((days) =>
    new Date(now.getTime() - days * DAY).toISOString(),
  );
  const objects: StixObject[] = [];
  const add = (type: string, name: string, more: object = {}): StixObject => {
    const times = { created: firstSeen, modified: lastSeen };
    const object = { type, spec_version: '2.1', id: idOf(type, name), ...times, name, ...more };
    objects.push(object);
    return object;
  };
  const relate = (from: StixObject, type: string, to: StixObject): void => {
    const ends = { relationship_type: type, source_ref: from.id, target_ref: to.id };
    add('relationship', `${from.id} ${to.id}`, { ...ends, name: undefined });
  };

  const { aliases, description, country, sectors, confidence } = story;
  const group = add('intrusion-set', story.group, { aliases, description, confidence });
  const campaign = add('campaign', story.campaign.name, {
    description: story.campaign.description,
    first_seen: firstSeen,
    last_seen: lastSeen,
    confidence,
  });
  const victims = add('identity', `Targets of ${story.group}`, { sectors });
  const software = story.software && add('malware', story.software.name, story.software);
  relate(campaign, 'attributed-to', group);
  relate(group, 'originates-from', add('location', country, { country }));
  for (const attacker of [group, campaign]) relate(attacker, 'targets', victims);
  if (software) relate(campaign, 'uses', software);

  for (const id of story.techniques) {
    const [name, tactic] = TECHNIQUES[id];
    const technique = add('attack-pattern', name, {
      external_references: [{ source_name: 'mitre-attack', external_id: id }],
      kill_chain_phases: [{ kill_chain_name: 'mitre-attack', phase_name: tactic }],
    });
    for (const user of [campaign, software]) if (user) relate(user, 'uses', technique);
  }
  const indicators = Object.entries(story.indicators).flatMap(([path, values]) =>
    values.map((value) =>
      add('indicator', value, {
        name: undefined,
        pattern: `[${path} = '${value}']`,
        pattern_type: 'stix',
        valid_from: firstSeen,
        confidence,
      }),
    ),
  );
  for (const indicator of indicators)
    for (const sign of [group, campaign, software]) if (sign) relate(indicator, 'indicates', sign);
  add('report', story.report.title, {
    description: story.report.text,
    published: lastSeen,
    confidence,
    object_refs: [group, campaign, ...indicators].map(({ id }) => id),
  });
  return objects;
}

/** The fictional groups behind the demo's indicators, as a STIX bundle through the real importer. */
@Injectable()
export class DemoKnowledge implements DemoPart {
  private told = false;

  constructor(
    private readonly imports: ImportsService,
    private readonly knowledge: KnowledgeService,
    private readonly clock: Clock,
  ) {}

  async advance(scope: Scope, signal: AbortSignal): Promise<void> {
    if (this.told) return;
    const query = { q: `sources:${FILE}`, limit: 1 };
    const { total } = await this.knowledge.list(scope, api.knowledge.actors, query, ['actor']);
    if (total === 0) {
      const all = STORIES.flatMap((story) => objectsOf(story, this.clock.now()));
      const objects = [...new Map(all.map((object) => [object.id, object])).values()];
      const bundle = JSON.stringify({ type: 'bundle', id: idOf('bundle', FILE), objects });
      await this.imports.importFile(scope, { name: FILE, bytes: [Buffer.from(bundle)] }, signal);
    }
    this.told = true;
  }
}
