import { websitesView } from '@parapet/api-client';
import { api } from '@parapet/core';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { ListFrame } from '../../../ui/list/list-frame';
import { useList } from '../../../ui/list/use-list';
import { Empty } from '../../../ui/states';
import { useMay } from '../../../ui/viewer';
import { AddWebsiteButton } from '../website-buttons';
import styles from './cards.module.css';
import { SelectionBar } from './selection-bar';
import { useSelection } from './use-selection';
import { WebsiteCard } from './website-card';
import { useWebsiteFilters, WebsiteFilters } from './website-filters';

/** Fills whole rows of two, three, four or six. */
const CARDS_ON_A_PAGE = 24;

export function WebsiteCards(): ReactElement {
  const may = useMay();
  const { only, change } = useWebsiteFilters();
  const list = useList({ ...websitesView, only }, { pageSize: CARDS_ON_A_PAGE });
  const selection = useSelection(list);
  const noMatch = (
    <Empty
      icon={SearchX}
      title="Nothing matches"
      hint="No website has this state and tag."
      action={<Button onClick={() => change({ state: '', tag: '' })}>Clear the filters</Button>}
    />
  );
  return (
    <ListFrame
      bare
      list={{ ...list, setQ: (q) => change({ q }) }}
      example="securityScore < 70"
      toolbar={<WebsiteFilters />}
      empty={only ? noMatch : undefined}
      emptyAction={<AddWebsiteButton />}
    >
      {(sites) => {
        const selectable = sites.filter((site) => may(api.websites.bulk, site));
        return (
          <div className={styles.selectable}>
            {selectable.length > 0 && (
              <SelectionBar
                sites={selectable}
                matching={list.page.data?.total ?? 0}
                selection={selection}
              />
            )}
            <div className={styles.cards}>
              {sites.map((site) => (
                <WebsiteCard key={site.id} site={site} selection={selection} />
              ))}
            </div>
          </div>
        );
      }}
    </ListFrame>
  );
}
