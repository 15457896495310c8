import { api, pluralise, type StatusPage } from '@parapet/core';
import { badge, code, text } from './cell';
import { defineView, type RowAction } from './view';

function choiceText({ groups }: StatusPage): string {
  const chosen = new Set(groups.flatMap(({ websiteIds }) => websiteIds)).size;
  const tags = [...new Set(groups.flatMap((group) => group.tags))];
  return [
    chosen > 0 && pluralise(chosen, 'website'),
    tags.length > 0 && `tagged ${tags.join(', ')}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function switchPage(published: boolean, label: string): RowAction<StatusPage> {
  return {
    label,
    key: 'p',
    endpoint: api.statusPages.update,
    applies: (page) => page.published !== published,
    async run(client, { id, name, url }) {
      await client.call(api.statusPages.update, { params: { id }, body: { published } });
      return published ? `Anyone can now read ${url}` : `Withdrew ${name} and its badges`;
    },
  };
}

export const deleteStatusPage: RowAction<StatusPage> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.statusPages.remove,
  confirm: ({ name }) => `Delete the status page ${name}? Its address and badges stop working.`,
  async run(client, { id, name }) {
    await client.call(api.statusPages.remove, { params: { id } });
    return `Deleted ${name}`;
  },
};

export const statusPagesView = defineView({
  title: 'Status Pages',
  endpoint: api.statusPages.list,
  id: (page) => page.id,
  empty: {
    title: 'No status pages',
    hint: 'A status page shows the websites that you choose to anyone, with no sign-in.',
    command: 'parapet status-page add NAME --tag TAG',
  },
  columns: [
    { title: 'Title', cell: ({ title }) => text(title), sort: 'title', priority: 'main' },
    { title: 'Address', cell: ({ url }) => code(url), sort: 'name' },
    { title: 'Shows', cell: (page) => text(choiceText(page)), priority: 'low' },
    {
      title: 'Status',
      cell: ({ published }) =>
        badge(
          published ? { label: 'Published', tone: 'good' } : { label: 'Draft', tone: 'neutral' },
        ),
      sort: 'published',
    },
  ],
  actions: [switchPage(true, 'Publish'), switchPage(false, 'Withdraw'), deleteStatusPage],
});
