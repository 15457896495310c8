import { sourcesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type Source } from '@parapet/core';
import type { ReactElement } from 'react';
import { sourceDetails } from '../../details/sources';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { browse, type NamedView } from '../../ui/named-view';
import { useRowKeys } from '../../ui/use-row-keys';

function SourceDetails({ item, ...place }: DetailsProps<Source>): ReactElement {
  const source = useCall(api.sources.get, { params: { id: item.id } }).data ?? item;
  const keys = useRowKeys(sourcesView, source);
  return <DetailsPanel title="Source" details={sourceDetails(source)} keys={keys} {...place} />;
}

export const SOURCES_VIEW: NamedView = {
  name: 'sources',
  about: 'Where intelligence is fetched from',
  web: '/sources',
  ...browse(sourcesView, SourceDetails),
};
