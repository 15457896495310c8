import { cellValue } from '@parapet/api-client';
import type { Indicator } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { useOwnerCell } from '../../ui/list/organisation-column';
import { Observable } from '../../ui/observable';
import { RowItem, Rows } from '../../ui/rows';
import { Ago } from '../../ui/time';

export function IndicatorRows({ indicators }: { indicators: readonly Indicator[] }): ReactElement {
  const ownerCell = useOwnerCell();
  return (
    <Rows>
      {indicators.map(({ id, ioc, type, malicious, sources, firstSeen, organisationId }) => (
        <RowItem
          key={id}
          before={
            <Badge
              label={malicious ? 'MALICIOUS' : 'LISTED'}
              tone={malicious ? 'high' : 'neutral'}
            />
          }
          title={<Observable value={ioc} defanged />}
          detail={[
            cellValue(ownerCell({ organisationId })),
            `${type}, from ${sources.map(({ name }) => name).join(', ')}`,
          ]
            .filter(Boolean)
            .join(' · ')}
          after={<Ago time={firstSeen} />}
        />
      ))}
    </Rows>
  );
}
