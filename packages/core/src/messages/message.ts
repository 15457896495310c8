import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { emailSchema, idSchema, lineSchema, proseSchema, timeSchema } from '../api/values';

export const MESSAGE_KINDS = ['sales', 'support'] as const;
const MAX_MESSAGE_LENGTH = 5000;

const messageSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    kind: z.enum(MESSAGE_KINDS),
    name: z.string(),
    email: z.string().describe('As the visitor typed it: nothing has checked that it is theirs'),
    company: z.string().nullable(),
    subject: z.string().nullable(),
    message: z.string(),
    ipAddress: z.string(),
    receivedAt: timeSchema,
    unread: z.boolean(),
  })
  .meta({ id: 'Message' });
export type Message = z.infer<typeof messageSchema>;

const sender = { name: lineSchema('Full Name', 100), email: emailSchema('Email Address') };
const message = proseSchema('Message', MAX_MESSAGE_LENGTH).min(1, 'Message is required');
const receiptSchema = z.object({ success: z.literal(true) });

export const messageEndpoints = {
  contact: defineEndpoint({
    method: 'POST',
    path: '/api/contact',
    summary: "Write to the operator's sales team",
    access: 'public',
    body: z.object({ ...sender, company: lineSchema('Company Name', 150), message }),
    response: receiptSchema,
    status: 201,
  }),
  support: defineEndpoint({
    method: 'POST',
    path: '/api/support',
    summary: 'Ask the operator for support',
    access: 'public',
    body: z.object({ ...sender, subject: lineSchema('Subject', 150), message }),
    response: receiptSchema,
    status: 201,
  }),
  list: defineList({
    path: '/api/messages',
    summary: "List what the public forms received, which is the operator's organisation's alone",
    access: 'viewer',
    item: messageSchema,
    fields: {
      id: 'keyword',
      kind: MESSAGE_KINDS,
      name: 'text',
      email: 'text',
      company: 'text',
      subject: 'text',
      message: 'text',
      ipAddress: 'keyword',
      receivedAt: 'time',
      unread: 'boolean',
    },
    defaultSort: '-receivedAt',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/messages/:id',
    summary: 'One message',
    access: 'viewer',
    response: messageSchema,
  }),
  mark: defineEndpoint({
    method: 'PATCH',
    path: '/api/messages/:id',
    summary: 'Mark a message as read or unread, for all of the staff',
    access: 'analyst',
    body: z.object({ unread: z.boolean() }),
    response: messageSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/messages/:id',
    summary: 'Delete a message',
    access: 'analyst',
  }),
};

export function messageTopic({ subject, company }: Message): string {
  return subject ?? `Enquiry from ${company}`;
}

/** Each part is encoded, so that a visitor's words cannot add a recipient or a header. */
export function mailtoLink(email: string, subject?: string): string {
  const to = encodeURIComponent(email).replace('%40', '@');
  const headers = subject ? `?${new URLSearchParams({ subject })}` : '';
  // Mail programs take a plus sign literally.
  return `mailto:${to}${headers.replaceAll('+', '%20')}`;
}
