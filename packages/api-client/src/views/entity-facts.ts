import {
  formatCount,
  formatPercent,
  MAX_ENTITY_INDICATORS,
  NO_VALUE,
  pluralise,
  relationPhrase,
  type Coverage,
  type EntityDetail,
  type EntityType,
  type Graph,
  type GraphNode,
  type KnownEntity,
} from '@parapet/core';
import { countryName } from './access';
import { badge, code, text, type Cell } from './cell';
import { confidenceCell, tlpLabel } from './indicators';

export const ENTITY_NOUNS: Record<GraphNode['type'], string> = {
  actor: 'Threat actor',
  campaign: 'Campaign',
  malware: 'Malware',
  tool: 'Tool',
  report: 'Report',
  vulnerability: 'Vulnerability',
  technique: 'Technique',
  tactic: 'Tactic',
  mitigation: 'Mitigation',
  indicator: 'Indicator',
  source: 'Source',
  name: 'Name only',
};

export const listed = (names: readonly string[]): Cell => text(names.join(', '));

/** Sources know these times to the day or the month, so no zone applies. */
export const day = (time: string | null): Cell => text(time?.slice(0, 10));

export const originName = (country: string | null): string | undefined =>
  countryName(country ? { country } : null);

export const tacticName = (shortName: string): string =>
  shortName.replaceAll('-', ' ').replaceAll(/\b(?!and\b)\w/g, (letter) => letter.toUpperCase());

export function activityCell({ active }: KnownEntity): Cell {
  if (active === null) return badge(null);
  return badge(
    active ? { label: 'Active', tone: 'high' } : { label: 'No recent news', tone: 'neutral' },
  );
}

export function coverageFigure(coverage: Coverage): { value: string; note: string } {
  const { percent, reason, covered, techniques } = coverage;
  if (percent === null || covered === null) return { value: NO_VALUE, note: reason ?? '' };
  return {
    value: formatPercent(percent),
    note: `Rules cover ${formatCount(covered)} of ${pluralise(techniques, 'technique')}`,
  };
}

/** Sources may disagree, so each origin is given with the one that states it. */
function statedOrigins({ citations, country }: EntityDetail): Cell {
  const stated = citations.flatMap((citation) =>
    citation.country ? `${originName(citation.country)} (${citation.source})` : [],
  );
  return stated.length > 0
    ? listed(stated)
    : text(country && `${originName(country)} (its group's)`);
}

export function entityFacts(entity: EntityDetail): Record<string, Cell> {
  return {
    ID: code(entity.externalId),
    Aliases: listed(entity.aliases),
    Origin: statedOrigins(entity),
    Targets: listed(entity.targets),
    'Described as': listed(entity.motives),
    Tactics: listed(entity.tactics.map(tacticName)),
    Activity: activityCell(entity),
    [entity.type === 'report' ? 'Published' : 'First seen']: day(entity.firstSeen),
    'Last seen': day(entity.lastActivity),
    Confidence: confidenceCell(entity.confidence),
    Classification: text(entity.tlp && tlpLabel(entity.tlp)),
  };
}

export function retirementOf({ replaces, retired, name }: EntityDetail): string | null {
  if (replaces) return `${replaces.externalId ?? replaces.name} was revoked. ${name} replaces it.`;
  return retired ? 'Its source has retired it, so it is in no list and no count.' : null;
}

export const indicatorsTitle = ({ length }: readonly unknown[]): string =>
  length < MAX_ENTITY_INDICATORS ? 'Indicators' : `First ${length} Indicators`;

const RELATED_TITLES: Record<EntityType, string> = {
  actor: 'Actors',
  campaign: 'Campaigns',
  malware: 'Software',
  tool: 'Software',
  vulnerability: 'Vulnerabilities',
  technique: 'Techniques',
  tactic: 'Tactics',
  mitigation: 'Mitigations',
  report: 'Reports',
};

export interface RelatedGroup {
  title: string;
  entities: EntityDetail['related'];
}

export function relatedGroups({ related }: EntityDetail): RelatedGroup[] {
  return [...new Set(Object.values(RELATED_TITLES))]
    .map((title) => ({
      title,
      entities: related.filter(({ type }) => RELATED_TITLES[type] === title),
    }))
    .filter(({ entities }) => entities.length > 0);
}

export interface Branch {
  node: GraphNode;
  /** How its parent is related to it, and who says so. */
  relation: string;
  sources: string[];
  children: Branch[];
}

/** A graph as the tree by which its nodes were reached. */
export function graphTree({ nodes, edges }: Graph): Branch | undefined {
  const order = Object.keys(ENTITY_NOUNS);
  const grow = (node: GraphNode): Branch => {
    const joining = edges.filter(
      ({ from, to }) =>
        (from === node.parent && to === node.id) || (to === node.parent && from === node.id),
    );
    const phrases = joining.map(({ type, from }) => relationPhrase(type, from === node.id));
    return {
      node,
      relation: [...new Set(phrases)].join(', '),
      sources: [...new Set(joining.flatMap(({ sources }) => sources))],
      children: nodes
        .filter(({ parent }) => parent === node.id)
        .sort((a, b) => order.indexOf(a.type) - order.indexOf(b.type))
        .map(grow),
    };
  };
  return nodes[0] && grow(nodes[0]);
}
