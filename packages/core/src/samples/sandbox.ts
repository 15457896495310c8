import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema, webAddressSchema } from '../api/values';

const ENVIRONMENT_STATUSES = ['unreachable', 'unknown', 'stopped', 'running', 'analyzing'] as const;

export const sandboxEnvironmentSchema = z
  .object({
    id: idSchema,
    sandboxId: idSchema.nullable().describe('Null for the built-in analyser'),
    name: z.string(),
    status: z.enum(ENVIRONMENT_STATUSES).describe('`running` is ready for a sample'),
    note: z.string().nullable().describe('Why it is unreachable, or not listed by machine'),
    os: z.string().nullable(),
    architecture: z.string().nullable(),
    virtualMachine: z.string().nullable(),
    capabilities: z.array(z.string()),
    isolated: z.boolean().nullable().describe('Null when the sandbox does not say'),
    lastUsed: timeSchema.nullable(),
  })
  .meta({ id: 'SandboxEnvironment' });
export type SandboxEnvironment = z.infer<typeof sandboxEnvironmentSchema>;

export const sandboxSchema = z
  .object({
    id: idSchema,
    name: z.string(),
    url: z.string(),
    hasToken: z.boolean(),
    lastAnswerAt: timeSchema.nullable(),
    lastError: z.string().nullable(),
  })
  .meta({ id: 'Sandbox' });
export type Sandbox = z.infer<typeof sandboxSchema>;

const newSandboxSchema = z.object({
  name: lineSchema('Name', 80),
  url: webAddressSchema('Address'),
  token: lineSchema('Token', 512).optional(),
});
export type NewSandbox = z.output<typeof newSandboxSchema>;

export const sandboxEnvironmentEndpoints = {
  list: defineList({
    path: '/api/advanced/sandbox-environments',
    summary: 'List the built-in analyser and the machines of each CAPE server',
    access: 'viewer',
    item: sandboxEnvironmentSchema,
    fields: {
      id: 'keyword',
      name: 'text',
      status: ENVIRONMENT_STATUSES,
      os: 'text',
      lastUsed: 'time',
    },
    defaultSort: 'name',
  }),
};

export const sandboxEndpoints = {
  list: defineList({
    path: '/api/sandboxes',
    summary: 'List the CAPE servers',
    access: 'admin',
    item: sandboxSchema,
    fields: { id: 'keyword', name: 'text', url: 'text' },
    defaultSort: 'name',
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/sandboxes',
    summary: 'Add a CAPE server, and ask it for its machines',
    access: 'admin',
    body: newSandboxSchema,
    response: sandboxSchema,
    status: 201,
  }),
  refresh: defineEndpoint({
    method: 'POST',
    path: '/api/sandboxes/:id/refresh',
    summary: 'Ask a CAPE server for its machines now',
    access: 'admin',
    response: sandboxSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/sandboxes/:id',
    summary: 'Remove a CAPE server. Its analyses stay',
    access: 'admin',
  }),
};
