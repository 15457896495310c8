import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { tokenRoleSchema } from './role-schemas';
import { TOKEN_ROLES } from './roles';

export const tokenSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    name: z.string(),
    role: tokenRoleSchema,
    createdBy: z.string(),
    createdAt: timeSchema,
    expiresAt: timeSchema.nullable(),
    lastUsedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Token' });
export type Token = z.infer<typeof tokenSchema>;

export const newTokenSchema = z.object({
  name: lineSchema('Name', 100).default('API token'),
  role: tokenRoleSchema,
  expiresInDays: z.number().int().min(1).max(3650).optional().describe('Never, when left out'),
});
export type NewToken = z.output<typeof newTokenSchema>;

export const createdTokenSchema = tokenSchema.extend({ token: z.string().describe('Shown once') });
export type CreatedToken = z.infer<typeof createdTokenSchema>;

export const tokenEndpoints = {
  list: defineList({
    path: '/api/tokens',
    summary: 'List API tokens',
    access: 'admin',
    item: tokenSchema,
    fields: {
      id: 'keyword',
      name: 'text',
      role: TOKEN_ROLES,
      createdBy: 'text',
      createdAt: 'time',
      expiresAt: 'time',
      lastUsedAt: 'time',
    },
    defaultSort: '-createdAt',
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/tokens',
    summary: 'Create an API token, good for its organisation alone',
    access: 'admin',
    proof: 'direct',
    body: newTokenSchema,
    response: createdTokenSchema,
    status: 201,
  }),
  revoke: defineEndpoint({
    method: 'DELETE',
    path: '/api/tokens/:id',
    summary: 'Revoke an API token',
    access: 'admin',
  }),
};
