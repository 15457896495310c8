import {
  capturesView,
  dnsQueriesView,
  networkSessionsView,
  networkThreatsView,
  showStream,
} from '@parapet/api-client';
import { api, type TrafficFilters } from '@parapet/core';
import { networkOverviewDetails, networkSessionDetails } from '../../details/network';
import type { Context } from '../context';
import { saveDownload } from '../download';
import { listing } from '../listing';

export const listSessions = listing(networkSessionsView);
export const listLookups = listing(dnsQueriesView, dnsQueriesView.columns);
export const listThreats = listing(networkThreatsView);
export const listCaptures = listing(capturesView);

export async function showOverview(
  { client, output }: Context,
  query: TrafficFilters,
): Promise<void> {
  const overview = await client.call(api.network.overview, { query });
  output.details(overview, networkOverviewDetails(overview));
}

export async function showSession(
  { client, output }: Context,
  params: { id: string },
): Promise<void> {
  const session = await client.call(api.networkSessions.get, { params });
  output.details(session, networkSessionDetails(session));
}

export async function printStream(
  { client, output }: Context,
  { id, hex, bytes }: { id: string; hex?: boolean; bytes?: number },
): Promise<void> {
  const stream = await client.call(api.captures.stream, { params: { id }, query: { bytes } });
  const turns = showStream(stream, hex ? 'hex' : 'text');
  const lines = turns.flatMap(({ heading, lines: shown }) => [`── ${heading}`, ...shown]);
  output.lines(stream, lines);
  if (turns.length === 0) output.note('Its packets carry no data.');
  if (stream.isCut) output.warn('The session goes on. Raise --bytes, or save its pcap.');
}

export async function savePcap(
  context: Context,
  { id, file }: { id: string; file: string },
): Promise<void> {
  const chunks = context.client.download(api.captures.download, { params: { id } });
  await saveDownload(context, chunks, { file, kind: 'pcap' });
}
