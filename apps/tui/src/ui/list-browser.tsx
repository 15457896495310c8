import type { View } from '@parapet/api-client';
import { formatCount, messageOf } from '@parapet/core';
import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { span } from '../text/line';
import type { DetailsProps } from './details-panel';
import { FILTER_INPUT_HEIGHT, FilterInput, listPrompt, type FilterPrompt } from './filter-input';
import { useKeys } from './keys/key-provider';
import { bind, type Binding } from './keys/key-table';
import { Lines } from './lines';
import { ListBody, position } from './list-body';
import { inside, Panel } from './panel';
import { rowsIn } from './rows';
import { useShell } from './shell-context';
import { rowValues, type ShownValue } from './shown-values';
import { splitRows, type Size } from './space';
import { useStaleMark } from './staleness';
import { useList, type ListQuery } from './use-list';
import { useMarkedKeys } from './use-marked-keys';
import { useMarks, type Marks } from './use-marks';
import { useOwnerColumn } from './use-owner-column';
import { useRowKeys } from './use-row-keys';
import { useSelection } from './use-selection';
import { useSort } from './use-sort';
import { useValueKeys } from './use-value-keys';
import { useWebKey } from './use-web-key';
import { useVisit } from './visit';

/** From this height on, the selected row's details stand under the list. */
const PREVIEW_HEIGHT = 36;
const LIST_SHARE = 0.45;

/** What a screen's own keys may act on. */
export interface ListState<Item> {
  item: Item | undefined;
  marks: Marks<Item>;
  total: number;
  filter: string;
  applyFilter: (filter: string) => void;
}

interface ListBrowserProps<Item> {
  view: View<Item>;
  size: Size;
  title?: string;
  /** The endpoint's own filters. */
  query?: ListQuery;
  /** For a hunt, which keeps the filter itself, as its view depends on it. */
  hunt?: { text: string; set: (text: string) => void; prompt: FilterPrompt };
  /** What a row offers to pivot on, where that is more than its columns. */
  pivotOn?: (item: Item) => ShownValue[];
  keys?: Binding[] | ((state: ListState<Item>) => Binding[]);
  /** Alerts are marked by the web console's key too. */
  markKey?: 'markAlert';
  Details?: ComponentType<DetailsProps<Item>>;
  /** Told when details open and close, for a screen that then gives them more room. */
  onDetails?: (areOpen: boolean) => void;
}

/** Any list: paged by the server, filtered in the query language, with details and row actions. */
export function ListBrowser<Item>(props: ListBrowserProps<Item>): ReactElement {
  const { view, size, title = view.title, query, keys = [], Details, onDetails, pivotOn } = props;
  const { notify } = useShell();
  const visit = useVisit();
  // A list within details, such as a wallet's history, is not the one that was asked for.
  const isVisited = visit.view.list?.endpoint === view.endpoint;
  const [ownFilter, setOwnFilter] = useState(isVisited ? visit.filter : '');
  const {
    text: filter = ownFilter,
    set: setFilter = setOwnFilter,
    prompt = listPrompt(view.endpoint.list),
  } = props.hunt ?? {};
  const [isTyping, setIsTyping] = useState(false);
  const [opened, setOpened] = useState<Item>();
  const { sort, columns: sorted, keys: sortKeys } = useSort(view);
  const asked = { ...query, q: filter || undefined, ...(sort && { sort }) };
  const list = useList(view, asked);
  const { data: items = [], loadMore } = list;
  const columns = useOwnerColumn(sorted, items);
  const marks = useMarks(view, list.data);
  const { items: marked } = marks;

  const hasPreview = Details && size.height >= PREVIEW_HEIGHT && items.length > 0;
  const [panel, preview] = splitRows(size, Math.round(size.height * (hasPreview ? LIST_SHARE : 1)));
  const [, body] = splitRows(inside(panel), isTyping ? FILTER_INPUT_HEIGHT : filter ? 1 : 0);
  const selection = useSelection(items, (item) => view.id(item), rowsIn(body));
  const { item, moveDown } = selection;
  const isNearEnd = selection.top + 2 * body.height >= items.length;
  useEffect(() => {
    if (isNearEnd) loadMore();
  }, [isNearEnd, loadMore]);

  const open = (one: Item | undefined): void => {
    setOpened(one);
    onDetails?.(one !== undefined);
  };
  const applyFilter = (next: string): void => {
    if (next !== filter) selection.reset();
    // Or a wider filter would mark rows that nobody has seen.
    if (next !== filter && marks.isAll) marks.clear();
    setFilter(next);
    setIsTyping(false);
  };
  const submitFilter = (typed: string): void => {
    if (!view.vet) return applyFilter(typed);
    setIsTyping(false);
    view.vet(typed).then(
      () => applyFilter(typed),
      (error: unknown) => notify([span(messageOf(error), { tone: 'critical' })]),
    );
  };
  const mark = (one: Item): void => {
    marks.toggle(one);
    moveDown();
  };
  const chosen = marked.length > 0 ? marked : item && [item];
  const rowKeys = useRowKeys(view, marked.length > 0 ? undefined : item);
  // Esc undoes a jump in one step, with the filter that it brought.
  const clears = filter && !(visit.hasWayBack && filter === visit.filter);
  const listKeys = [
    ...selection.keys,
    ...(Details && item ? [bind('open', () => open(item))] : []),
    bind('filter', () => setIsTyping(true)),
    ...(marked.length > 0 ? [bind('unmark', () => marks.clear())] : []),
    ...(clears ? [bind('clearFilter', () => applyFilter(''))] : []),
    ...(Array.isArray(keys) ? keys : keys({ item, marks, total: list.total, filter, applyFilter })),
    ...rowKeys,
    ...useMarkedKeys(view, marks),
    ...(item ? [bind(props.markKey ?? 'mark', () => mark(item))] : []),
    ...useValueKeys(chosen && (() => chosen.map((one) => rowValues(view, one))), {
      values: chosen && pivotOn && (() => chosen.flatMap(pivotOn)),
      list: { ...view.endpoint.list, filter, applyFilter, isHunt: props.hunt !== undefined },
    }),
    ...sortKeys(selection.reset),
  ];
  const webKey = useWebKey(isVisited ? asked : {});
  useKeys([...(opened ? [] : listKeys), webKey]);
  const aside = [
    ...(marked.length > 0
      ? [span(`${marks.isAll ? 'all' : formatCount(marked.length)} marked `, { tone: 'accent' })]
      : []),
    ...useStaleMark(list),
    ...(list.data ? position(list.total, selection.index) : []),
  ];

  if (Details && opened) {
    return <Details item={opened} size={size} onBack={() => open(undefined)} />;
  }
  return (
    <>
      <Panel title={title} aside={aside} size={panel}>
        {isTyping && (
          <FilterInput
            prompt={prompt}
            initial={filter}
            width={body.width}
            onDone={submitFilter}
            onCancel={() => applyFilter(filter)}
          />
        )}
        {!isTyping && filter && <Lines lines={[[span(`/ ${filter}`, { tone: 'accent' })]]} />}
        <ListBody
          view={{ ...view, columns }}
          list={list}
          size={body}
          filter={filter}
          selection={selection}
          isMarked={marks.has}
        />
      </Panel>
      {hasPreview && item && <Details item={item} size={preview} />}
    </>
  );
}
