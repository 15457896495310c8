import { viewQuery, type View } from '@parapet/api-client';
import { formatCount, messageOf } from '@parapet/core';
import type { ReactElement } from 'react';
import { faint, span, wrap, type Line } from '../text/line';
import { pointAtError } from '../text/query-error';
import { Lines } from './lines';
import { failureMessage, LOADING, Message } from './message';
import { Rows } from './rows';
import type { Size } from './space';
import type { LoadedList } from './use-list';

export const noMatch = (why = ''): View['empty'] => ({
  title: 'Nothing matches',
  hint: `${why} Press Esc to clear the filter.`.trim(),
});

/** For a panel's border: "3 of 120", or the total alone where nothing is selected. */
export function position(total: number, index?: number): Line {
  const place = index === undefined || total === 0 ? '' : `${formatCount(index + 1)} of `;
  return [faint(place + formatCount(total))];
}

interface ListBodyProps<Item> {
  view: View<Item>;
  list: LoadedList<Item>;
  size: Size;
  filter?: string;
  selection?: { index: number; top: number };
  isMarked?: (item: Item) => boolean;
}

/** A list's rows, or the reason that there are none: loading, refused, failed or empty. */
export function ListBody<Item>(props: ListBodyProps<Item>): ReactElement {
  const { view, list, size, filter = '', ...rows } = props;
  if (list.data?.length) {
    return <Rows columns={view.columns} items={list.data} size={size} {...rows} />;
  }
  if (!list.error) {
    const empty = filter ? noMatch(view.unmatched) : view.empty;
    return <Message {...(list.data ? empty : LOADING)} size={size} />;
  }
  const pointer = pointAtError(viewQuery(view, filter) ?? '', list.error);
  if (pointer.length === 0) return <Message {...failureMessage(list.error)} size={size} />;
  const reason = wrap(span(messageOf(list.error), { tone: 'critical' }), size.width);
  return <Lines lines={[[], ...reason.map((part) => [part]), [], ...pointer]} />;
}
