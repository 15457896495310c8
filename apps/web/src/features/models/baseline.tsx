import {
  baselineCharts,
  baselineFacts,
  baselinesView,
  NO_BASELINE,
  subjectPath,
  type Subject,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, pluralise, type BaselineSummary, type LearntBaseline } from '@parapet/core';
import { useMemo, type ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { Card, Muted, Section, Stack } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { onDemand } from '../../ui/on-demand';
import { RowItem, Rows } from '../../ui/rows';
import { Empty, Loaded } from '../../ui/states';

const PointChart = onDemand(() => import('../../ui/point-chart'));

function Learnt({ baseline }: { baseline: LearntBaseline }): ReactElement {
  const charts = useMemo(() => baselineCharts(baseline), [baseline]);
  return (
    <Stack>
      <Card padded>
        <Facts facts={baselineFacts(baseline)} />
      </Card>
      {charts.map(({ title, chart }) => (
        <Card key={title} title={title}>
          <PointChart chart={chart} />
        </Card>
      ))}
      {baseline.habits
        .filter(({ values }) => values.length > 0)
        .map(({ label, values }) => (
          <Card key={label} title={label}>
            <Rows>
              {values.map(({ value, days, lastSeen }) => (
                <RowItem
                  key={value}
                  title={value}
                  detail={`Seen on ${pluralise(days, 'day')}`}
                  after={<Muted>Last on {lastSeen}</Muted>}
                />
              ))}
            </Rows>
          </Card>
        ))}
    </Stack>
  );
}

/** What the models hold usual for a user or a host. */
export function Baseline({ kind, name }: Subject): ReactElement {
  return (
    <Loaded query={useCall(api.baselines.get, { query: { kind, name } })}>
      {({ baseline }) =>
        baseline ? (
          <Learnt baseline={baseline} />
        ) : (
          <Card>
            <Empty {...NO_BASELINE} />
          </Card>
        )
      }
    </Loaded>
  );
}

function details({ kind, name }: BaselineSummary): ReactElement {
  return (
    <Section
      title={name}
      aside={
        <LinkButton small to={subjectPath({ kind, name })}>
          Open {kind} page
        </LinkButton>
      }
    >
      <Baseline kind={kind} name={name} />
    </Section>
  );
}

export function Baselines(): ReactElement {
  return (
    <Stack>
      <ViewList view={baselinesView} noun="Baseline" example="kind:user" details={details} />
      <Muted>
        A baseline is what is usual for a user or a host. Until it is learnt, nothing that they do
        is reported as new or rare. After a long silence it is learnt afresh.
      </Muted>
    </Stack>
  );
}
