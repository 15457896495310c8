import { api, messageTopic, type Message } from '@parapet/core';
import { ago, badge, observable, text, time, type Cell } from './cell';
import { defineView, type RowAction } from './view';

const KIND_LABELS: Record<Message['kind'], string> = { sales: 'Sales', support: 'Support' };

function statusCell({ unread }: Message): Cell {
  return badge(unread ? { label: 'UNREAD', tone: 'low' } : { label: 'Read', tone: 'neutral' });
}

function markAs(state: 'read' | 'unread'): RowAction<Message> {
  const unread = state === 'unread';
  return {
    label: `Mark ${state}`,
    key: 'm',
    endpoint: api.messages.mark,
    applies: (message) => message.unread !== unread,
    async run(client, { id }) {
      await client.call(api.messages.mark, { params: { id }, body: { unread } });
      return `Marked as ${state}`;
    },
  };
}

export const deleteMessage: RowAction<Message> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.messages.remove,
  confirm: ({ name }) => `Delete the message from ${name}? No copy is kept.`,
  async run(client, { id, name }) {
    await client.call(api.messages.remove, { params: { id } });
    return `Deleted the message from ${name}`;
  },
};

export function messageFacts(message: Message): Record<string, Cell> {
  return {
    From: text(message.name),
    Email: text(message.email),
    Company: text(message.company),
    Form: text(KIND_LABELS[message.kind]),
    Status: statusCell(message),
    Received: time(message.receivedAt),
    'Sent from': observable(message.ipAddress),
  };
}

export const messagesView = defineView({
  title: 'Messages',
  endpoint: api.messages.list,
  id: (message) => message.id,
  empty: {
    title: 'No messages',
    hint: "What visitors send from Contact Sales and the Support Center arrives in the operator's organisation.",
  },
  columns: [
    { title: 'Status', cell: statusCell, sort: 'unread' },
    { title: 'Subject', cell: (message) => text(messageTopic(message)), priority: 'main' },
    { title: 'From', cell: ({ name }) => text(name), sort: 'name' },
    { title: 'Email', cell: ({ email }) => text(email), sort: 'email', priority: 'low' },
    { title: 'Form', cell: ({ kind }) => text(KIND_LABELS[kind]), sort: 'kind', priority: 'low' },
    { title: 'Received', cell: ({ receivedAt }) => ago(receivedAt), sort: 'receivedAt' },
  ],
  actions: [markAs('read'), markAs('unread'), deleteMessage],
});
