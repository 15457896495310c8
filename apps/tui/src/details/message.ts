import { code, messageFacts, text } from '@parapet/api-client';
import { messageTopic, type Message } from '@parapet/core';
import type { Details } from '../text/details';

export function messageDetails(message: Message): Details {
  const lines = message.message.split(/\r?\n/).filter(Boolean);
  return {
    title: messageTopic(message),
    fields: { ...messageFacts(message), ID: code(message.id) },
    sections: [{ title: 'Message', rows: lines.map((line) => [text(line)]) }],
  };
}
