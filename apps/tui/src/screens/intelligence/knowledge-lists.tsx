import {
  actorsView,
  campaignsView,
  ENTITY_NOUNS,
  intelFeedView,
  techniquesView,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type KnownEntity } from '@parapet/core';
import type { ReactElement } from 'react';
import { entityDetails } from '../../details/entity';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { listTab } from '../../ui/list-tabs';

function EntityDetails({ item, ...place }: DetailsProps<KnownEntity>): ReactElement {
  const params = { id: item.id };
  const entity = useCall(api.knowledge.get, { params });
  const indicators = useCall(api.knowledge.indicators, { params });
  return (
    <DetailsPanel
      title={ENTITY_NOUNS[item.type]}
      details={entity.data && indicators.data && entityDetails(entity.data, indicators.data)}
      error={entity.error ?? indicators.error}
      {...place}
    />
  );
}

export const KNOWLEDGE_LISTS = [
  listTab(actorsView, EntityDetails),
  listTab(campaignsView, EntityDetails),
  listTab(techniquesView, EntityDetails),
  listTab({ ...intelFeedView, title: 'Reports' }, EntityDetails),
];
