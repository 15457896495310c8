import { deleteMessage, messagesView } from '@parapet/api-client';
import { api } from '@parapet/core';
import { messageDetails } from '../../details/message';
import type { Context } from '../context';
import type { Action } from '../definition';
import { listing } from '../listing';

export const listMessages = listing(messagesView);

export async function showMessage(
  { client, output }: Context,
  params: { id: string },
): Promise<void> {
  const message = await client.call(api.messages.get, { params });
  output.details(message, messageDetails(message));
}

export function marking(state: 'read' | 'unread'): Action<{ id: string }> {
  return async ({ client, output }, params) => {
    const body = { unread: state === 'unread' };
    output.result(await client.call(api.messages.mark, { params, body }));
    output.done(`Marked as ${state}`);
  };
}

export async function removeMessage(context: Context, params: { id: string }): Promise<void> {
  await context.perform(deleteMessage, await context.client.call(api.messages.get, { params }));
}
