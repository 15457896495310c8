import { useCall } from '@parapet/api-client/react';
import {
  api,
  formatCount,
  quoteQueryValue,
  WEBSITE_STATES,
  type WebsiteState,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { Row } from '../../../ui/layout';
import { Segments } from '../../../ui/segments';
import { Select } from '../../../ui/select';
import { useUrlState } from '../../../ui/url-state';

const STATE_LABELS: Record<WebsiteState, string> = {
  up: 'Online',
  down: 'Down',
  retrying: 'Retrying',
  maintenance: 'Maintenance',
  paused: 'Paused',
  unknown: 'Unknown',
};

const ORDERS = [
  { id: '', label: 'By name' },
  { id: '-state', label: 'Failing first' },
  { id: '-responseTime', label: 'Slowest first' },
  { id: 'certificateExpiresAt', label: 'Expiring first' },
  { id: 'securityScore', label: 'Worst grade first' },
  { id: '-createdAt', label: 'Newest first' },
];

/** The commonest. Any other is a click on its card, or `tags:` in the filter box. */
const MOST_TAGS = 100;

interface Filters {
  state: WebsiteState | undefined;
  tag: string;
  /** Both, in the query language. */
  only: string;
  /** Drops the selection too, so that no action reaches a website that is out of sight. */
  change: (changes: { q?: string; state?: string; tag?: string }) => void;
}

export function useWebsiteFilters(): Filters {
  const url = useUrlState();
  const state = WEBSITE_STATES.find((one) => one === url.get('state'));
  const tag = url.get('tag');
  return {
    state,
    tag,
    only: [state && `state:${state}`, tag && `tags:${quoteQueryValue(tag)}`]
      .filter(Boolean)
      .join(' and '),
    change: (changes) => url.set({ ...changes, picked: null }),
  };
}

export function WebsiteFilters(): ReactElement {
  const url = useUrlState();
  const { state, tag, change } = useWebsiteFilters();
  const { data: summary, error } = useCall(api.websites.summary);
  const counted = (label: string, count: number | undefined): string =>
    count === undefined || error ? label : `${label} ${formatCount(count)}`;

  const states = (Object.keys(STATE_LABELS) as WebsiteState[])
    .filter((id) => ['up', 'down', state].includes(id) || error || summary?.states[id])
    .map((id) => ({ id, label: counted(STATE_LABELS[id], summary?.states[id]) }));
  const tags = (summary?.tags.slice(0, MOST_TAGS) ?? []).map((one) => ({
    id: one.tag,
    label: `${one.tag} (${formatCount(one.count)})`,
  }));
  if (tag && !tags.some(({ id }) => id === tag)) tags.unshift({ id: tag, label: tag });

  return (
    <Row>
      <Segments
        label="State"
        choices={[{ id: 'all', label: counted('All', summary?.total) }, ...states]}
        value={state ?? 'all'}
        onChange={(id) => change({ state: id === 'all' ? '' : id })}
      />
      {tags.length > 0 && (
        <Select
          label="Tag"
          choices={[{ id: '', label: 'Any tag' }, ...tags]}
          value={tag}
          onChange={(id) => change({ tag: id })}
        />
      )}
      <Select
        label="Order"
        choices={ORDERS}
        value={url.get('sort')}
        onChange={(sort) => url.set({ sort })}
      />
    </Row>
  );
}
