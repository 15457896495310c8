import { indicatorsView, quantity, text, time } from '@parapet/api-client';
import { formatPercent, type Indicator } from '@parapet/core';
import type { ReactElement } from 'react';
import { Facts } from '../../ui/facts';
import { columnFacts, ViewList } from '../../ui/list/view-list';
import { ImportButton } from '../imports/import-button';

function details(indicator: Indicator): ReactElement {
  return (
    <Facts
      facts={{
        ...columnFacts(indicatorsView, indicator),
        'Last listed': time(indicator.lastSeen),
        Confidence: quantity(indicator.confidence, (share) => formatPercent(share * 100)),
        Tags: text(indicator.tags.join(', ')),
      }}
    />
  );
}

export function IndicatorList(): ReactElement {
  return (
    <ViewList
      view={indicatorsView}
      noun="Indicator"
      details={details}
      example="type:domain"
      emptyAction={<ImportButton variant="primary" label="Import a list" />}
    />
  );
}
