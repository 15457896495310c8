import { queryKey, useClient } from '@parapet/api-client/react';
import { api, type Indicator } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Card } from '../../ui/layout';
import { Loaded } from '../../ui/states';
import { IndicatorRows } from './indicator-rows';

/** The indicators that match what a hunt looks for. Absent when there are none. */
export function MatchingIndicators({ values }: { values: string[] }): ReactElement | null {
  const client = useClient();
  const matches = useQuery({
    queryKey: queryKey(api.indicators.lookUp, { values }),
    async queryFn(): Promise<Indicator[]> {
      const found = await Promise.all(
        values.map((value) => client.call(api.indicators.lookUp, { query: { value } })),
      );
      return [...new Map(found.flat().map((indicator) => [indicator.id, indicator])).values()];
    },
  });
  if (!matches.data?.length && !matches.isError) return null;
  return (
    <Card title="Matching indicators">
      <Loaded query={matches}>{(indicators) => <IndicatorRows indicators={indicators} />}</Loaded>
    </Card>
  );
}
