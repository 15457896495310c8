import { cellValue, columnFacts, type View } from '@parapet/api-client';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Facts } from '../facts';
import { Row } from '../layout';
import { SidePanel } from '../modal';
import { Empty } from '../states';
import { useUrlState } from '../url-state';
import { ListFrame, type FrameOptions } from './list-frame';
import { useOwnerCell } from './organisation-column';
import { ActionButtons } from './row-actions';
import { useList, type ListOptions } from './use-list';
import { ViewTable, type ViewTableProps } from './view-table';

interface PanelOptions<Item> {
  /** What one row is called: the title of its side panel. */
  noun: string;
  /** What the panel shows, in place of the row's columns. */
  details?: (item: Item) => ReactNode;
  /** Buttons of the panel, after the view's own actions. */
  extraActions?: (item: Item) => ReactNode;
}

type ViewListProps<Item> = ListOptions &
  FrameOptions &
  Pick<ViewTableProps<Item>, 'view' | 'buttons' | 'detail'> &
  (
    | PanelOptions<Item>
    /** The page has a panel of its own, which this URL parameter opens. */
    | { opens: string }
  );

function RowPanel<Item>(
  props: PanelOptions<Item> & { view: View<Item>; item: Item | undefined; onClose: () => void },
): ReactElement {
  const { view, item, noun, details, extraActions, onClose } = props;
  const owner = useOwnerCell()(item);
  return (
    <SidePanel title={noun} description={cellValue(owner) || undefined} onClose={onClose}>
      {item === undefined ? (
        <Empty
          title="Not on this page of the list"
          hint="It has moved to a later page, or is gone."
        />
      ) : (
        <>
          {details ? details(item) : <Facts facts={columnFacts(view, item)} />}
          <Row>
            <ActionButtons view={view} item={item} onDeleted={onClose} />
            {extraActions?.(item)}
          </Row>
        </>
      )}
    </SidePanel>
  );
}

/** A whole list from its view: filter, table, pages, export, and a side panel for each row. */
export function ViewList<Item>(props: ViewListProps<Item>): ReactElement {
  const { view, prefix = '' } = props;
  const list = useList(view, props);
  const url = useUrlState();
  const parameter = 'opens' in props ? props.opens : `${prefix}selected`;
  const selected = url.get(parameter);

  // New rows may push the open one off the page while it is being read.
  const [opened, setOpened] = useState<Item[]>([]);
  const items = list.page.data?.items;
  const item = [...(items ?? []), ...opened].find((candidate) => view.id(candidate) === selected);

  function open(row: Item): void {
    setOpened([row]);
    url.set({ [parameter]: view.id(row) });
  }

  return (
    <>
      <ListFrame {...props} list={list}>
        {(rows) => (
          <ViewTable
            view={view}
            items={rows}
            sort={list.sort}
            onSort={list.setSort}
            selected={selected}
            onOpen={open}
            buttons={props.buttons}
            detail={props.detail}
          />
        )}
      </ListFrame>
      {'noun' in props && selected && items && (
        <RowPanel {...props} item={item} onClose={() => url.set({ [parameter]: null })} />
      )}
    </>
  );
}
