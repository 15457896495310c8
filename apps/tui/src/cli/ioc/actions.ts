import { indicatorsView } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { Context } from '../context';
import { listing } from '../listing';

export const listIndicators = listing(indicatorsView, [...indicatorsView.columns]);

export async function lookUp({ client, output }: Context, query: { value: string }): Promise<void> {
  const matches = await client.call(api.indicators.lookUp, { query });
  output.table(indicatorsView.columns, matches);
  if (matches.length === 0) output.note(`${query.value} is on no imported list.`);
}
