import { channelsView, deleteChannel, deliveriesView } from '@parapet/api-client';
import { api, quoteQueryValue, type ChannelChanges, type NewChannel } from '@parapet/core';
import type { Context } from '../context';
import { EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';

/** A list is false when its `--no-` flag empties it. */
interface RoutingFlags {
  remind?: number;
  detector?: string[] | false;
  tag?: string[] | false;
}

function routingOf({ remind, detector, tag }: RoutingFlags): ChannelChanges {
  return {
    reminderMinutes: remind,
    detectors: detector === false ? [] : detector,
    tags: tag === false ? [] : tag,
  };
}

export async function addChannel(
  { client, output }: Context,
  { key, ...input }: Partial<NewChannel> & RoutingFlags & { key?: string },
): Promise<void> {
  // Each kind takes the one secret that it knows. `token` must not be the global option's.
  const secrets = { secret: key, token: key, password: key };
  const body = { ...input, ...secrets, ...routingOf(input) } as NewChannel;
  const channel = await client.call(api.channels.create, { body });
  output.done(`Added ${channel.name}. Try it: parapet channel test ${channel.id}`);
  output.row(channelsView, channel);
}

export async function editChannel(
  { client, output }: Context,
  input: ChannelChanges & RoutingFlags & { id: string; pause?: true; resume?: true },
): Promise<void> {
  const enabled = input.pause ? false : input.resume;
  const { name, minSeverity, filter, recoveries, everyOrganisation, messages } = input;
  const body = {
    name,
    enabled,
    minSeverity,
    filter,
    recoveries,
    everyOrganisation,
    messages,
    ...routingOf(input),
  };
  const channel = await client.call(api.channels.update, { params: { id: input.id }, body });
  output.done(`Saved ${channel.name}`);
  output.row(channelsView, channel);
}

export const listChannels = listing(channelsView);
export const listDeliveries = listing(deliveriesView);

export async function testChannel(
  { client, output }: Context,
  params: { id: string },
): Promise<ExitStatus> {
  const delivery = await client.call(api.channels.test, { params });
  output.row(deliveriesView, delivery);
  return delivery.status === 'sent' ? EXIT.done : EXIT.failed;
}

export async function removeChannel(context: Context, { id }: { id: string }): Promise<void> {
  const [channel] = await context.client.call(api.channels.list, {
    query: { q: `id:${quoteQueryValue(id)}` },
  });
  await context.perform(deleteChannel, channel ?? { id, name: id });
}
