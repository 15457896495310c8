import {
  actorsView,
  campaignsView,
  ENTITY_NOUNS,
  harmfulCampaignsView,
  harmfulGroupsView,
  intelFeedView,
  softwareView,
  techniquesView,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type KnownEntity } from '@parapet/core';
import type { ReactElement } from 'react';
import { entityDetails } from '../../details/entity';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { browse, type NamedView } from '../../ui/named-view';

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

export const KNOWLEDGE_VIEWS: NamedView[] = [
  {
    name: 'actors',
    about: 'Threat actors',
    web: '/intelligence',
    ...browse(actorsView, EntityDetails),
  },
  {
    name: 'campaigns',
    aliases: ['apt'],
    about: 'Campaigns',
    web: '/advanced-threat-intelligence?tab=campaigns',
    ...browse(campaignsView, EntityDetails),
  },
  {
    name: 'techniques',
    aliases: ['attack'],
    about: 'ATT&CK techniques',
    web: '/intelligence?kind=techniques',
    ...browse(techniquesView, EntityDetails),
  },
  {
    name: 'software',
    aliases: ['tools'],
    about: 'Malware families and tools',
    web: '/intelligence?kind=software',
    ...browse(softwareView, EntityDetails),
  },
  {
    name: 'reports',
    about: 'Reports from intelligence sources',
    web: '/cyber-terrorism?tab=feeds',
    ...browse(intelFeedView, EntityDetails),
  },
  {
    name: 'terror-groups',
    about: 'Groups that set out to do harm',
    web: '/cyber-terrorism',
    ...browse(harmfulGroupsView, EntityDetails),
  },
  {
    name: 'terror-campaigns',
    about: 'The campaigns of those groups',
    web: '/cyber-terrorism?tab=campaigns',
    ...browse(harmfulCampaignsView, EntityDetails),
  },
];
