import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { classificationSchema, roleSchema, ROLES } from './roles';

export const MIN_PASSWORD_LENGTH = 12;
export const MAX_PASSWORD_LENGTH = 1024;

export const usernameSchema = lineSchema('Username', 100);
export const newPasswordSchema = z
  .string({ error: 'Passphrase is required' })
  .min(MIN_PASSWORD_LENGTH, `Passphrase must be at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(MAX_PASSWORD_LENGTH, `Passphrase must be at most ${MAX_PASSWORD_LENGTH} characters`);

export const userSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    name: z.string(),
    polipusUserId: z.string().describe('The name by which the user signs in'),
    role: roleSchema,
    clearance: classificationSchema,
    status: z.enum(['invited', 'active']),
    lastLogin: timeSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'User' });
export type User = z.infer<typeof userSchema>;

export const invitedUserSchema = userSchema.extend({
  invitationLink: z.string().describe('Works once; shown only here'),
  invitationExpiresAt: timeSchema,
});
export type InvitedUser = z.infer<typeof invitedUserSchema>;

export const userEndpoints = {
  list: defineList({
    path: '/api/users',
    summary: "List an organisation's users",
    access: 'admin',
    item: userSchema,
    fields: { id: 'keyword', name: 'text', role: ROLES, lastLogin: 'time', createdAt: 'time' },
    defaultSort: 'name',
  }),
  invite: defineEndpoint({
    method: 'POST',
    path: '/api/users',
    summary: 'Invite a user to the organisation',
    access: 'admin',
    body: z.object({ name: usernameSchema, role: roleSchema }),
    response: invitedUserSchema,
    status: 201,
  }),
};
