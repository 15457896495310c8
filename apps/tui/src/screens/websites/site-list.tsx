import { text, websitesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatCount, mayCall, quoteQueryValue, type Website } from '@parapet/core';
import { useMemo, type ReactElement } from 'react';
import { heartbeat } from '../../text/charts';
import type { DrawnColumn } from '../../text/table';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser, type ListState } from '../../ui/list-browser';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { SiteDetails } from './site-details';
import { addSiteForm, editSiteForm } from './site-form';
import { useBulkMenu } from './use-bulk-menu';

const OFFERED_TAGS = 9;
const WIDE = 160;
/** After the name, the status and the heartbeat. A narrow window drops the last first. */
const COLUMN_ORDER = [
  'Uptime 24h',
  'Response',
  'Grade',
  'Certificate',
  'Checked',
  'Tags',
  'URL',
  'Type',
];

function columnsFor(beats: number): DrawnColumn<Website>[] {
  const shared = (title: string): DrawnColumn<Website>[] =>
    websitesView.columns.filter((column) => column.title === title);
  return [
    {
      title: 'Name',
      cell: ({ name }) => text(name),
      priority: 'main',
      narrowest: 20,
    },
    ...shared('Status'),
    { title: 'Recent', cell: () => text(null), draw: (site) => heartbeat(site, beats) },
    ...COLUMN_ORDER.flatMap(shared),
  ];
}

export function SiteList({ size }: ScreenProps): ReactElement {
  const { identity, choose, fill } = useShell();
  const openBulkMenu = useBulkMenu();
  const tags = useCall(api.websites.summary).data?.tags.slice(0, OFFERED_TAGS) ?? [];
  const beats = size.width >= WIDE ? 24 : 12;
  const view = useMemo(() => ({ ...websitesView, columns: columnsFor(beats) }), [beats]);

  const changingKeys = ({ item, marks, total, filter }: ListState<Website>): Binding[] => {
    if (marks.items.length > 0) {
      const ids = marks.items.map(({ id }) => id);
      return [bind('bulk', () => openBulkMenu({ ids }, ids.length, () => marks.clear()))];
    }
    const add = bind('add', () => fill(addSiteForm(choose)));
    if (!item) return [add];
    return [
      add,
      bind('edit', () => fill(editSiteForm(item))),
      bind('bulk', () => openBulkMenu({ q: filter || '*' }, total)),
    ];
  };
  const chooseTag = ({ applyFilter }: ListState<Website>): void =>
    choose({
      title: 'Show websites tagged',
      options: tags.map(({ tag, count }) => ({
        label: `${tag} (${formatCount(count)})`,
        pick: () => applyFilter(`tags:${quoteQueryValue(tag)}`),
      })),
    });
  return (
    <ListBrowser
      view={view}
      keys={(state) => [
        ...(mayCall(identity, api.websites.bulk) ? changingKeys(state) : []),
        ...(tags.length > 0 ? [bind('tags', () => chooseTag(state))] : []),
      ]}
      Details={SiteDetails}
      size={size}
    />
  );
}
