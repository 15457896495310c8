import {
  attributionOf,
  INDICATOR_STATUS_BADGES,
  INDICATOR_TYPE_LABELS,
  indicatorsView,
  text,
  type View,
} from '@parapet/api-client';
import type { Indicator } from '@parapet/core';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Row } from '../../ui/layout';
import { ListFrame } from '../../ui/list/list-frame';
import { useList } from '../../ui/list/use-list';
import { ViewTable } from '../../ui/list/view-table';
import { LOOKUP_PARAMETER } from '../../ui/observable';
import { Segments } from '../../ui/segments';
import { Select } from '../../ui/select';
import { Empty } from '../../ui/states';
import { useUrlChoice, useUrlState } from '../../ui/url-state';
import { ImportButton } from '../imports/import-button';
import { ExportIndicatorsButton } from './sharing/export-indicators';

const TYPES = [
  { id: 'all', label: 'Any type' },
  ...Object.entries(INDICATOR_TYPE_LABELS).map(([id, label]) => ({ id, label })),
] as const;
const STATUSES = [
  { id: 'all', label: 'Any status' },
  ...Object.entries(INDICATOR_STATUS_BADGES).map(([id, { label }]) => ({ id, label })),
] as const;
const SIGHTINGS = [
  { id: 'all', label: 'All' },
  { id: 'true', label: 'In our logs' },
] as const;

/** Fewer columns than a terminal has, so that all of them fit on a laptop. */
const TABLE: View<Indicator> = {
  ...indicatorsView,
  columns: [
    ...indicatorsView.columns.filter(
      ({ title }) => !['Tags', 'Attribution', 'Last seen'].includes(title),
    ),
    {
      title: 'Attribution and tags',
      cell: (one) => text([attributionOf(one) ?? [], one.tags].flat().join(', ')),
      sort: 'group',
      priority: 'low',
    },
  ],
};

export function IndicatorList(): ReactElement {
  const url = useUrlState();
  const [type, setType] = useUrlChoice('type', TYPES);
  const [status, setStatus] = useUrlChoice('status', STATUSES);
  const [sighted, setSighted] = useUrlChoice('sighted', SIGHTINGS);
  const only = Object.entries({ type, status })
    .flatMap(([field, { id }]) => (id === 'all' ? [] : `${field}:${id}`))
    .join(' and ');
  const filters = { sighted: sighted.id === 'true' ? sighted.id : undefined };
  const list = useList({ ...indicatorsView, only }, { filters });
  const toolbar = (
    <Row>
      <Select label="Type" choices={TYPES} value={type.id} onChange={setType} />
      <Select label="Status" choices={STATUSES} value={status.id} onChange={setStatus} />
      <Segments label="Sightings" choices={SIGHTINGS} value={sighted.id} onChange={setSighted} />
    </Row>
  );
  const noneLeft = <Empty icon={SearchX} title="Nothing matches" hint="Try wider filters." />;
  return (
    <ListFrame
      list={list}
      example="tags:phishing and confidence >= 0.8"
      toolbar={toolbar}
      exporter={<ExportIndicatorsButton q={list.query['q']} sighted={filters.sighted} />}
      empty={only || filters.sighted ? noneLeft : undefined}
      emptyAction={<ImportButton variant="primary" label="Import a list" />}
    >
      {(rows) => (
        <ViewTable
          view={TABLE}
          items={rows}
          sort={list.sort}
          onSort={list.setSort}
          selected={rows.find(({ ioc }) => ioc === url.get(LOOKUP_PARAMETER))?.id}
          onOpen={({ ioc }) => url.set({ [LOOKUP_PARAMETER]: ioc })}
        />
      )}
    </ListFrame>
  );
}
