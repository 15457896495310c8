import { code, messageFacts, messagesView, text } from '@parapet/api-client';
import { api, messageTopic } from '@parapet/core';
import type { Context } from '../context';
import { listing } from '../listing';

export const listMessages = listing(messagesView);

export async function showMessage(
  { client, output }: Context,
  params: { id: string },
): Promise<void> {
  const message = await client.call(api.messages.get, { params });
  const lines = message.message.split(/\r?\n/).filter(Boolean);
  output.details(message, {
    title: messageTopic(message),
    fields: { ...messageFacts(message), ID: code(message.id) },
    sections: [{ title: 'Message', rows: lines.map((line) => [text(line)]) }],
  });
}
