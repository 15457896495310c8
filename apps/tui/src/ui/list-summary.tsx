import type { View } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { ListBody, position } from './list-body';
import { inside, Panel } from './panel';
import type { Size } from './space';
import { useStaleMark } from './staleness';
import { useList, type ListQuery } from './use-list';

/** The top of a list, to look at and not to work in. */
export function ListSummary<Item>(props: {
  view: View<Item>;
  query: ListQuery;
  size: Size;
}): ReactElement {
  const { view, query, size } = props;
  const list = useList(view, query);
  const aside = [...useStaleMark(list), ...(list.data ? position(list.total) : [])];
  return (
    <Panel title={view.title} aside={aside} size={size} passive>
      <ListBody view={view} list={list} size={inside(size)} />
    </Panel>
  );
}
