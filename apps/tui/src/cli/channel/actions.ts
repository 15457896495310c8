import { channelsView, deleteChannel, deliveriesView } from '@parapet/api-client';
import { api, quoteQueryValue, type NewChannel } from '@parapet/core';
import type { Context } from '../context';
import { EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';

export async function addChannel(
  { client, output }: Context,
  input: Partial<NewChannel> & { key?: string; remind?: number },
): Promise<void> {
  const { key, remind: reminderMinutes, ...rest } = input;
  // Each kind takes the one secret that it knows. `token` must not be the global option's.
  const secrets = { secret: key, token: key, password: key };
  const body = { ...rest, ...secrets, reminderMinutes } as NewChannel;
  const channel = await client.call(api.channels.create, { body });
  output.done(`Added ${channel.name}. Try it: parapet channel test ${channel.id}`);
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
