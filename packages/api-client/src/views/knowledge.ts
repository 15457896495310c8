import { api, type KnownActor, type KnownEntity } from '@parapet/core';
import { code, quantity, text } from './cell';
import { activityCell, day, ENTITY_NOUNS, listed, originName, tacticName } from './entity-facts';
import { confidenceCell, tlpLabel } from './indicators';
import { defineView, type Column, type View } from './view';

const TECHNIQUES_SHOWN = 3;

const id = (entity: KnownEntity): string => entity.id;

const name = (title: string): Column<KnownEntity> => ({
  title,
  cell: (entity) => text(entity.name),
  sort: 'name',
  priority: 'main',
});

const emptyOf = (things: string, from = 'the MITRE ATT&CK source'): View['empty'] => ({
  title: `No ${things} yet`,
  hint: `Enable ${from}, or import a STIX bundle or a MISP file.`,
  command: 'parapet import enterprise-attack.json',
});

export function firstTechniques({ techniques }: KnownEntity): string {
  const more = techniques.length > TECHNIQUES_SHOWN ? '...' : '';
  return techniques.slice(0, TECHNIQUES_SHOWN).join(', ') + more;
}

const COLUMNS = {
  aliases: { title: 'Aliases', cell: ({ aliases }) => listed(aliases), narrowest: 14 },
  origin: {
    title: 'Origin',
    cell: ({ country }) => text(originName(country)),
    sort: 'country',
    narrowest: 10,
  },
  targets: { title: 'Targets', cell: ({ targets }) => listed(targets), priority: 'low' },
  // With none, no source names any: that is not a count of zero.
  techniques: {
    title: 'Techniques',
    cell: ({ techniques }) => quantity(techniques.length || null),
    sort: 'techniques',
  },
  actors: { title: 'Actors', cell: ({ actors }) => quantity(actors || null), sort: 'actors' },
  activity: { title: 'Activity', cell: activityCell, sort: 'active' },
  lastSeen: { title: 'Last seen', cell: (each) => day(each.lastActivity), sort: 'lastActivity' },
  confidence: {
    title: 'Confidence',
    cell: ({ confidence }) => confidenceCell(confidence),
    sort: 'confidence',
    priority: 'low',
  },
  sources: { title: 'Sources', cell: ({ sources }) => listed(sources), narrowest: 12 },
  type: { title: 'Type', cell: ({ type }) => text(ENTITY_NOUNS[type]), sort: 'type' },
} satisfies Record<string, Column<KnownEntity>>;

export const actorsView = defineView({
  title: 'Actors',
  endpoint: api.knowledge.actors,
  id,
  empty: emptyOf('threat actors', 'the MITRE ATT&CK or MISP galaxy source'),
  columns: [
    name('Threat actor'),
    COLUMNS.aliases,
    COLUMNS.origin,
    COLUMNS.targets,
    COLUMNS.techniques,
    COLUMNS.activity,
    COLUMNS.confidence,
    COLUMNS.sources,
  ],
});

export const harmfulGroupsView = defineView({
  ...actorsView,
  title: 'Terror Groups',
  only: 'activities:*',
  empty: {
    ...actorsView.empty,
    title: 'No source ties a group to extortion, sabotage or disruption',
  },
  columns: [
    name('Group'),
    { title: 'Activities', cell: ({ activities }) => listed(activities) },
    {
      title: 'Grounds',
      cell: ({ grounds }: KnownActor) =>
        listed(grounds.map(({ words, source }) => `"${words}" (${source})`)),
    },
    COLUMNS.origin,
    COLUMNS.targets,
    COLUMNS.lastSeen,
    COLUMNS.confidence,
  ],
});

export const campaignsView = defineView({
  title: 'Campaigns',
  endpoint: api.knowledge.campaigns,
  id,
  empty: emptyOf('campaigns'),
  columns: [
    name('Campaign'),
    { title: 'Group', cell: ({ group }) => text(group), sort: 'group', narrowest: 12 },
    { ...COLUMNS.origin, priority: 'low' },
    { ...COLUMNS.activity, title: 'Status' },
    { ...COLUMNS.techniques, cell: (each) => text(firstTechniques(each)), priority: 'low' },
    COLUMNS.confidence,
    { ...COLUMNS.lastSeen, title: 'Last activity' },
    COLUMNS.sources,
  ],
});

export const harmfulCampaignsView = defineView({
  ...campaignsView,
  only: 'activities:*',
  empty: { ...campaignsView.empty, title: 'No source attributes a campaign to these groups' },
});

export const techniquesView = defineView({
  title: 'Techniques',
  endpoint: api.knowledge.techniques,
  id,
  empty: emptyOf('techniques'),
  columns: [
    { title: 'ID', cell: ({ externalId }) => code(externalId), sort: 'externalId' },
    name('Technique'),
    { title: 'Tactics', cell: ({ tactics }) => listed(tactics.map(tacticName)), narrowest: 16 },
    COLUMNS.actors,
    { ...COLUMNS.sources, priority: 'low' },
  ],
});

export const softwareView = defineView({
  title: 'Software',
  endpoint: api.knowledge.software,
  id,
  empty: emptyOf('malware or tools'),
  columns: [
    name('Name'),
    COLUMNS.type,
    COLUMNS.aliases,
    COLUMNS.actors,
    COLUMNS.techniques,
    COLUMNS.sources,
  ],
});

export const intelFeedView = defineView({
  title: 'Intel Feeds',
  endpoint: api.knowledge.feed,
  id,
  empty: emptyOf('reports', 'a MISP feed or the MITRE ATT&CK source'),
  columns: [
    { title: 'Published', cell: ({ publishedAt }) => day(publishedAt), sort: 'publishedAt' },
    COLUMNS.type,
    name('Title'),
    { title: 'Classification', cell: ({ tlp }) => text(tlp && tlpLabel(tlp)), sort: 'tlp' },
    { ...COLUMNS.confidence, title: 'Reliability' },
    COLUMNS.sources,
  ],
});
