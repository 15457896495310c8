import { useCall, usePage } from '@parapet/api-client/react';
import { api, defang, pluralise } from '@parapet/core';
import { Crosshair, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { huntPath, queryForValue } from '../../ui/hunt-link';
import { Card, Row } from '../../ui/layout';
import { SidePanel } from '../../ui/modal';
import { Empty, Loaded } from '../../ui/states';
import { IndicatorRows } from './indicator-rows';

/** No match means something only if there was something to match. */
function NoMatch(): ReactElement {
  return (
    <Loaded query={usePage(api.indicators.list, { limit: 1 })}>
      {({ total }) =>
        total > 0 ? (
          <Empty
            icon={SearchX}
            title="Not on any list"
            hint={`Checked against ${pluralise(total, 'indicator')}.`}
          />
        ) : (
          <Empty
            title="Not checked"
            hint="There are no indicators to check it against."
            command="parapet import bad-addresses.txt"
          />
        )
      }
    </Loaded>
  );
}

export default function LookupPanel({
  value,
  onClose,
}: {
  value: string;
  onClose: () => void;
}): ReactElement {
  const matches = useCall(api.indicators.lookUp, { query: { value } });
  return (
    <SidePanel title={`Look up ${defang(value)}`} onClose={onClose}>
      <Card title="Matching indicators">
        <Loaded query={matches}>
          {(indicators) =>
            indicators.length > 0 ? <IndicatorRows indicators={indicators} /> : <NoMatch />
          }
        </Loaded>
      </Card>
      <Row>
        <LinkButton icon={Crosshair} to={huntPath(queryForValue(value))}>
          Hunt in the events
        </LinkButton>
      </Row>
    </SidePanel>
  );
}
