import { createHash } from 'node:crypto';
import {
  MAX_SITES_ON_PAGE,
  type ListedSite,
  type StatusGroup,
  type StatusPageDraft,
  type StatusPagePreview,
} from '@parapet/core';
import { organisationScope, type Scope } from '../../platform/database/scope';
import type { SiteLabel, SiteStates } from '../websites/site-states';

const KEY_LENGTH = 12;
const ONE_ADDRESS = /^\S+[.:]\S+$/;
const byName = new Intl.Collator('en', { numeric: true });

/** What strangers are shown is read as if by someone with no clearance. */
export function publicScope(organisationId: string): Scope {
  return { ...organisationScope(organisationId), clearance: 'unclassified' };
}

/** Lasts through renaming, and tells nothing of either id. */
export function serviceKey(pageId: string, websiteId: string): string {
  return createHash('sha256').update(`${pageId}/${websiteId}`).digest('hex').slice(0, KEY_LENGTH);
}

/** A site that nobody named is called by its host, and a tag can bring one onto a page unseen. */
function namesItsAddress({ name, url }: SiteLabel): boolean {
  const host = URL.parse(url)?.hostname;
  if (ONE_ADDRESS.test(name) || name === host) return true;
  return !!host && /[.:]/.test(host) && name.toLowerCase().includes(host);
}

/** Those chosen by id, in that order, then those with a tag, by name. */
function membersOf(group: StatusGroup, sites: Map<string, SiteLabel>): SiteLabel[] {
  const tags = new Set(group.tags.map((tag) => tag.toLowerCase()));
  const tagged = [...sites.values()]
    .filter((site) => site.tags.some((tag) => tags.has(tag.toLowerCase())))
    .toSorted((a, b) => byName.compare(a.name, b.name));
  return [...new Set([...group.websiteIds.flatMap((id) => sites.get(id) ?? []), ...tagged])];
}

export function readCandidates(
  sites: SiteStates,
  organisationId: string,
  groups: readonly StatusGroup[],
): Promise<SiteLabel[]> {
  return sites.labels(
    publicScope(organisationId),
    [...new Set(groups.flatMap(({ websiteIds }) => websiteIds))],
    groups.some(({ tags }) => tags.length > 0),
  );
}

export function listSites(
  { groups, publicNames }: StatusPageDraft,
  candidates: readonly SiteLabel[],
): StatusPagePreview {
  const left = new Map(candidates.map((site) => [site.id, site]));
  const chosen = groups.flatMap((settings, group) => {
    const members = membersOf(settings, left);
    for (const { id } of members) left.delete(id);
    return members.map((site) => ({ site, group }));
  });
  const sites = chosen.slice(0, MAX_SITES_ON_PAGE).map(({ site, group }, index): ListedSite => {
    const { id, name } = site;
    const fallback = namesItsAddress(site) ? `Service ${index + 1}` : name;
    return { id, group, name, publicName: publicNames[id] ?? fallback };
  });
  return { sites, omitted: chosen.length - sites.length };
}
