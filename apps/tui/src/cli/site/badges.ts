import { code, text } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { Context } from '../context';

export async function listBadges(
  { client, output }: Context,
  params: { id: string },
): Promise<void> {
  const pages = await client.call(api.statusPages.badges, { params });
  const badges = pages.flatMap(({ title, badges }) => badges.map((badge) => ({ ...badge, title })));
  output.table(
    [
      { title: 'Status page', cell: ({ title }) => text(title) },
      { title: 'Badge', cell: ({ kind }) => text(kind) },
      { title: 'Address', cell: ({ url }) => code(url), priority: 'main' },
    ],
    badges,
    pages,
  );
  if (pages.length === 0) output.note('No published status page shows this website.');
}
