import { formatCount } from '@parapet/core';
import { ChevronLeft, ChevronRight, SearchX } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button, IconButton } from '../button';
import { Card, Row } from '../layout';
import { Empty, Loaded } from '../states';
import { toastFailure } from '../toast';
import { ExportButton } from './export-button';
import styles from './list.module.css';
import { QueryBox } from './query-box';
import { isQueryError, QueryError } from './query-error';
import type { List } from './use-list';

export interface FrameOptions {
  /** A query that suits this list, shown in its filter box. Without one there is no box. */
  example?: string;
  /** Controls beside the filter box. */
  toolbar?: ReactNode;
  /** The button that fills the list while it is empty. */
  emptyAction?: ReactNode;
  /** In place of the view's own empty state. */
  empty?: ReactNode;
  /** In place of the button that saves the table as CSV. */
  exporter?: ReactNode;
}

function Pager<Item>({ list, exporter }: FrameOptions & { list: List<Item> }): ReactElement | null {
  const { page, offset, previous, next } = list;
  if (!page.data?.items.length && !previous) return null;
  const { items = [], total } = page.data ?? {};
  return (
    <div className={styles.pager}>
      <span role="status">
        {items.length > 0 &&
          `${formatCount(offset + 1)}–${formatCount(offset + items.length)} of ${formatCount(total ?? 0)}`}
      </span>
      <Row>
        {exporter ?? <ExportButton list={list} />}
        <IconButton
          small
          icon={ChevronLeft}
          label="Previous page"
          disabled={!previous}
          onClick={previous}
        />
        <IconButton small icon={ChevronRight} label="Next page" disabled={!next} onClick={next} />
      </Row>
    </div>
  );
}

/** Everything around a list's rows: its filter, its four states, its pages and its export. */
export function ListFrame<Item>(
  props: FrameOptions & {
    list: List<Item>;
    /** The rows are cards, and need no surface beneath them. */
    bare?: boolean;
    children: (items: Item[]) => ReactNode;
  },
): ReactElement {
  const { list, example, toolbar, emptyAction, empty, bare, children } = props;
  const { view, page, q, setQ } = list;

  function submit(typed: string): void {
    if (!typed || !view.vet) return setQ(typed);
    view.vet(typed).then(
      () => setQ(typed),
      (error: unknown) => toastFailure('Could not filter', error),
    );
  }

  const nothing = q ? (
    <Empty
      icon={SearchX}
      title="Nothing matches"
      hint={view.unmatched ?? 'Try fewer words, a wildcard such as shop*, or wider filters.'}
      action={<Button onClick={() => setQ('')}>Clear the query</Button>}
    />
  ) : (
    (empty ?? <Empty {...view.empty} action={emptyAction} />)
  );
  const rows = (
    <Loaded query={page}>{({ items }) => (items.length > 0 ? children(items) : nothing)}</Loaded>
  );

  return (
    <div className={styles.list} aria-busy={page.isPlaceholderData}>
      {(example || toolbar) && (
        <div className={styles.toolbar}>
          {example && (
            <QueryBox
              label={`Filter ${view.title}`}
              placeholder={`Filter, such as ${example}`}
              value={q}
              onSubmit={submit}
            />
          )}
          {toolbar}
        </div>
      )}
      {isQueryError(page.error) ? (
        <QueryError q={list.query['q'] ?? ''} error={page.error} />
      ) : bare && page.data?.items.length ? (
        rows
      ) : (
        <Card>{rows}</Card>
      )}
      <Pager list={list} exporter={props.exporter} />
    </div>
  );
}
