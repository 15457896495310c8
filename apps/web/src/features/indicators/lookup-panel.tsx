import { queryForValue } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, defang, pluralise, type Indicator } from '@parapet/core';
import { Crosshair, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { huntPath } from '../../ui/hunt-link';
import { Card, Row } from '../../ui/layout';
import { SidePanel } from '../../ui/modal';
import { Notice } from '../../ui/notice';
import { Empty, Loaded } from '../../ui/states';
import { AnalyzeLink } from '../wallets/analyze-link';
import { IndicatorDetails } from './details/indicator-details';
import { IndicatorRows } from './indicator-rows';

/** No match means something only if there was something to match. */
function NoMatch({ value }: { value: string }): ReactElement {
  return (
    <>
      <Card>
        <Loaded query={useCall(api.indicators.summary)}>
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
      </Card>
      <Row>
        <LinkButton icon={Crosshair} to={huntPath(queryForValue(value))}>
          Hunt in the events
        </LinkButton>
      </Row>
    </>
  );
}

function Matches({ value, matches }: { value: string; matches: Indicator[] }): ReactElement {
  const [nearest, ...others] = matches;
  if (!nearest) return <NoMatch value={value} />;
  return (
    <>
      {nearest.ioc !== value && (
        <Notice tone="info">
          It matches the indicator <code>{defang(nearest.ioc)}</code>.
        </Notice>
      )}
      <IndicatorDetails indicator={nearest} />
      {others.length > 0 && (
        <Card title="It also matches">
          <IndicatorRows indicators={others} />
        </Card>
      )}
    </>
  );
}

export default function LookupPanel({
  value,
  onClose,
}: {
  value: string;
  onClose: () => void;
}): ReactElement {
  return (
    <SidePanel title={`Look up ${defang(value)}`} onClose={onClose}>
      <AnalyzeLink value={value} />
      <Loaded query={useCall(api.indicators.lookUp, { query: { value } })}>
        {(matches) => <Matches value={value} matches={matches} />}
      </Loaded>
    </SidePanel>
  );
}
