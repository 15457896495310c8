import { messagesView } from '@parapet/api-client';
import { api } from '@parapet/core';
import { messageDetails } from '../../details/message';
import type { Context } from '../context';
import { listing } from '../listing';

export const listMessages = listing(messagesView);

export async function showMessage(
  { client, output }: Context,
  params: { id: string },
): Promise<void> {
  const message = await client.call(api.messages.get, { params });
  output.details(message, messageDetails(message));
}
