import { cellValue, INDICATOR_STATUS_BADGES, sourceNames } from '@parapet/api-client';
import { defang, formatPercent, pluralise, type Indicator } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { useOwnerCell } from '../../ui/list/organisation-column';
import { LOOKUP_PARAMETER } from '../../ui/observable';
import { RowItem, Rows } from '../../ui/rows';
import { useUrlState } from '../../ui/url-state';

export function IndicatorRows({ indicators }: { indicators: readonly Indicator[] }): ReactElement {
  const ownerCell = useOwnerCell();
  const url = useUrlState();
  return (
    <Rows>
      {indicators.map((indicator) => (
        <RowItem
          key={indicator.id}
          title={<code>{defang(indicator.ioc)}</code>}
          onOpen={() => url.set({ [LOOKUP_PARAMETER]: indicator.ioc })}
          detail={[
            cellValue(ownerCell(indicator)),
            `${indicator.type}, from ${sourceNames(indicator)}`,
            `${formatPercent(Math.round(indicator.confidence * 100))} confidence`,
            indicator.sightings && `in ${pluralise(indicator.sightings.count, 'event')}`,
          ]
            .filter(Boolean)
            .join(' · ')}
          after={<Badge {...INDICATOR_STATUS_BADGES[indicator.status]} />}
        />
      ))}
    </Rows>
  );
}
