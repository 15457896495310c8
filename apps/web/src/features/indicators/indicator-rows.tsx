import type { Indicator } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Observable } from '../../ui/observable';
import { RowItem, Rows } from '../../ui/rows';
import { Ago } from '../../ui/time';

export function IndicatorRows({ indicators }: { indicators: readonly Indicator[] }): ReactElement {
  return (
    <Rows>
      {indicators.map(({ id, ioc, type, malicious, sources, firstSeen }) => (
        <RowItem
          key={id}
          before={
            <Badge
              label={malicious ? 'MALICIOUS' : 'LISTED'}
              tone={malicious ? 'high' : 'neutral'}
            />
          }
          title={<Observable value={ioc} defanged />}
          detail={`${type}, from ${sources.map(({ name }) => name).join(', ')}`}
          after={<Ago time={firstSeen} />}
        />
      ))}
    </Rows>
  );
}
