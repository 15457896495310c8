import { indicatorsView } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { ViewAll } from '../../ui/button';
import { Card } from '../../ui/layout';
import { Empty, Loaded } from '../../ui/states';
import { ImportButton } from '../imports/import-button';
import { indicatorsPath } from './indicator-paths';
import { IndicatorRows } from './indicator-rows';

const RECENT = 10;
const SIGHTED = 5;

export function RecentIndicators(): ReactElement {
  return (
    <Card title="Recent Indicators" aside={<ViewAll to={indicatorsPath()} what="indicators" />}>
      <Loaded query={usePage(api.indicators.list, { limit: RECENT })}>
        {({ items }) =>
          items.length > 0 ? (
            <IndicatorRows indicators={items} />
          ) : (
            <Empty {...indicatorsView.empty} action={<ImportButton label="Import a list" />} />
          )
        }
      </Loaded>
    </Card>
  );
}

export function SightedIndicators(): ReactElement {
  const filter = { sighted: 'true', q: 'malicious:true', sort: '-confidence' } as const;
  return (
    <Card
      title="In Our Logs"
      aside={<ViewAll to={indicatorsPath(filter)} what="indicators in our logs" />}
    >
      <Loaded query={usePage(api.indicators.list, { ...filter, limit: SIGHTED })}>
        {({ items }) =>
          items.length > 0 ? (
            <IndicatorRows indicators={items} />
          ) : (
            <Empty
              icon={SearchX}
              title="No sightings"
              hint="A malicious indicator shows here as soon as a stored event holds it."
              command="parapet import access.log"
            />
          )
        }
      </Loaded>
    </Card>
  );
}
