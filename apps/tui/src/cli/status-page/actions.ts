import { code, deleteStatusPage, statusPagesView, text, type Column } from '@parapet/api-client';
import { api, pluralise, type ListedSite, type StatusPage } from '@parapet/core';
import type { Context } from '../context';
import { findNamed, listing } from '../listing';
import { changesOf, type PageFlags } from './changes';

type Named = { page: string };

const find = (context: Context, { page }: Named): Promise<StatusPage> =>
  findNamed(context, api.statusPages.list, 'status-page', page);

function report({ output }: Context, verb: string, page: StatusPage): void {
  const { name, url, published } = page;
  const next = published
    ? `Anyone can read ${url}`
    : `It shows nothing until you run: parapet status-page edit ${name} --publish`;
  output.done(`${verb} ${name}. ${next}`);
  output.row(statusPagesView, page);
}

export async function addStatusPage(
  context: Context,
  flags: PageFlags & { name: string },
): Promise<void> {
  const body = { ...(await changesOf(context, flags)), name: flags.name };
  report(context, 'Added', await context.client.call(api.statusPages.create, { body }));
}

export async function editStatusPage(context: Context, flags: PageFlags & Named): Promise<void> {
  const page = await find(context, flags);
  const call = { params: { id: page.id }, body: await changesOf(context, flags, page) };
  report(context, 'Saved', await context.client.call(api.statusPages.update, call));
}

export const listStatusPages = listing(statusPagesView);

export async function showStatusPage(context: Context, named: Named): Promise<void> {
  const page = await find(context, named);
  const { sites, omitted } = await context.client.call(api.statusPages.preview, { body: page });
  const columns: Column<ListedSite>[] = [
    { title: 'ID', cell: ({ id }) => code(id) },
    { title: 'Group', cell: ({ group }) => text(page.groups[group]?.name) },
    { title: 'Website', cell: ({ name }) => text(name) },
    { title: 'Public name', cell: ({ publicName }) => text(publicName), priority: 'main' },
  ];
  context.output.table(columns, sites);
  if (sites.length === 0)
    context.output.note('It shows no website. Add some with --site or --tag.');
  if (omitted > 0)
    context.output.warn(`The page is full: it leaves out ${pluralise(omitted, 'website')}.`);
}

export async function removeStatusPage(context: Context, named: Named): Promise<void> {
  await context.perform(deleteStatusPage, await find(context, named));
}
