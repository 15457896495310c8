import {
  api,
  foldCase,
  quoteQueryValue,
  type StatusGroup,
  type StatusPage,
  type StatusPageChanges,
} from '@parapet/core';
import type { Context } from '../context';
import { CommandError } from '../exit';

/** A list is false when its `--no-` flag empties it. */
export interface PageFlags extends Pick<
  StatusPageChanges,
  'name' | 'title' | 'description' | 'notice'
> {
  group?: string;
  site?: string[] | false;
  tag?: string[] | false;
  publicName?: string[];
  grades?: boolean;
  publish?: boolean;
}

type Before = Pick<StatusPage, 'groups' | 'publicNames'>;

async function siteId({ client }: Context, given: string): Promise<string> {
  const value = quoteQueryValue(given);
  const near = await client.all(api.websites.list, {
    query: { q: `id:${value} or name:${value}` },
  });
  const [site, another] = near.filter(
    ({ id, name }) => id === given || foldCase(name) === foldCase(given),
  );
  if (!site) throw new CommandError(`There is no "${given}" in \`parapet site list\``);
  if (another) throw new CommandError(`Several websites are called "${given}": give an id`);
  return site.id;
}

async function groupsAfter(
  context: Context,
  { groups }: Before,
  { group: name, site, tag }: PageFlags,
): Promise<StatusGroup[] | undefined> {
  if (site === undefined && tag === undefined) {
    if (name !== undefined) throw new CommandError('--group needs --site or --tag');
    return undefined;
  }
  const old = groups.find((group) => foldCase(group.name) === foldCase(name ?? ''));
  const group = { name: name ?? '', websiteIds: [], tags: [], ...old } as StatusGroup;
  if (tag !== undefined) group.tags = tag || [];
  if (site !== undefined)
    group.websiteIds = await Promise.all((site || []).map((one) => siteId(context, one)));
  const kept = group.tags.length + group.websiteIds.length > 0 ? [group] : [];
  return old ? groups.toSpliced(groups.indexOf(old), 1, ...kept) : [...groups, ...kept];
}

async function namesAfter(
  context: Context,
  before: Before,
  pairs: string[],
): Promise<Before['publicNames']> {
  const names = { ...before.publicNames };
  for (const pair of pairs) {
    const at = pair.indexOf('=');
    if (at < 1) throw new CommandError(`--public-name takes SITE=NAME, not "${pair}"`);
    const [id, name] = [await siteId(context, pair.slice(0, at)), pair.slice(at + 1)];
    if (name) names[id] = name;
    else delete names[id];
  }
  return names;
}

/** Only what the flags name. */
export async function changesOf(
  context: Context,
  flags: PageFlags,
  before: Before = { groups: [], publicNames: {} },
): Promise<StatusPageChanges> {
  const { name, title, description, notice, grades, publish, publicName } = flags;
  return {
    name,
    title,
    description,
    notice,
    showGrades: grades,
    published: publish,
    groups: await groupsAfter(context, before, flags),
    publicNames: publicName && (await namesAfter(context, before, publicName)),
  };
}
