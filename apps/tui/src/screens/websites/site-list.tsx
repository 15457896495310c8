import { text, websitesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatCount, mayCall, quoteQueryValue, type Website } from '@parapet/core';
import { useMemo, useState, type ReactElement } from 'react';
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

function columnsFor(marked: ReadonlySet<string>, beats: number): DrawnColumn<Website>[] {
  const shared = (title: string): DrawnColumn<Website>[] =>
    websitesView.columns.filter((column) => column.title === title);
  const markOf = (id: string): string => (marked.has(id) ? '✓ ' : marked.size > 0 ? '  ' : '');
  return [
    {
      title: 'Name',
      cell: ({ id, name }) => text(markOf(id) + name),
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
  const [marked, setMarked] = useState<ReadonlySet<string>>(new Set());
  const unmark = (): void => setMarked(new Set());
  const openBulkMenu = useBulkMenu(unmark);
  const tags = useCall(api.websites.summary).data?.tags.slice(0, OFFERED_TAGS) ?? [];
  const beats = size.width >= WIDE ? 24 : 12;
  const view = useMemo(
    () => ({
      ...websitesView,
      columns: columnsFor(marked, beats),
      // With rows marked, a key for the selected row alone would be taken for one on them all.
      actions: marked.size > 0 ? [] : websitesView.actions,
    }),
    [marked, beats],
  );

  const toggle = (id: string): void =>
    setMarked(
      new Set(marked.has(id) ? [...marked].filter((other) => other !== id) : [...marked, id]),
    );
  const changingKeys = ({ item, total, filter, moveDown }: ListState<Website>): Binding[] => {
    const add = bind('add', () => fill(addSiteForm(choose)));
    if (!item && marked.size === 0) return [add];
    const mark = (id: string): Binding =>
      bind('mark', () => {
        toggle(id);
        moveDown();
      });
    const marking = item ? [mark(item.id)] : [];
    if (marked.size > 0) {
      const bulk = bind('bulk', () => openBulkMenu({ ids: [...marked] }, marked.size));
      return [...marking, bulk, bind('unmark', unmark)];
    }
    return [
      add,
      ...(item ? [bind('edit', () => fill(editSiteForm(item)))] : []),
      ...marking,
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
      title={marked.size > 0 ? `${view.title}: ${formatCount(marked.size)} marked` : view.title}
      keys={(state) => [
        ...(mayCall(identity, api.websites.bulk) ? changingKeys(state) : []),
        ...(tags.length > 0 ? [bind('tags', () => chooseTag(state))] : []),
      ]}
      Details={SiteDetails}
      size={size}
    />
  );
}
