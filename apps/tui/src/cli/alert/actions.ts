import { alertGroupsView, alertQueueView, text } from '@parapet/api-client';
import { api, type AlertFilters, type SentQuery } from '@parapet/core';
import { alertDetails } from '../../details/alert';
import { countryDetails, forecastDetails } from '../../details/alert-figures';
import { trendDetails } from '../../details/triage';
import type { Context } from '../context';
import { listing } from '../listing';

type Chosen = { id: string };

export const listAlerts = listing(alertQueueView);
export const listGroups = listing(alertGroupsView, alertGroupsView.columns);

export async function showAlert({ client, output }: Context, params: Chosen): Promise<void> {
  const alert = await client.call(api.alerts.get, { params });
  output.details(alert, alertDetails(alert));
}

export async function countByCountry(
  { client, output }: Context,
  { query: q, ...filters }: AlertFilters & { query?: string },
): Promise<void> {
  const counted = await client.call(api.alerts.countries, { query: { ...filters, q } });
  output.details(counted, countryDetails(counted));
}

export async function showForecast({ client, output }: Context): Promise<void> {
  const forecast = await client.call(api.alerts.forecast);
  output.details(forecast, forecastDetails(forecast));
}

export async function showTrends(
  { client, output }: Context,
  query: { days?: number },
): Promise<void> {
  const trends = await client.call(api.alerts.trends, { query });
  output.details(trends, trendDetails(trends));
}

export async function listAssignees(
  { client, output }: Context,
  query: SentQuery<typeof api.alerts.assignees>,
): Promise<void> {
  const users = await client.call(api.alerts.assignees, { query });
  output.table([{ title: 'Name', cell: ({ name }) => text(name) }], users);
  if (users.length === 0) output.note('No analyst or administrator may see such alerts.');
}
