import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { classificationSchema, roleSchema } from './role-schemas';
import { CLASSIFICATIONS, ROLES } from './roles';
import type { Classification, Role } from './roles';

export const MIN_PASSWORD_LENGTH = 12;
export const MAX_PASSWORD_LENGTH = 1024;

export const usernameSchema = lineSchema('Username', 100);
export const passwordSchema = z
  .string({ error: 'Passphrase is required' })
  .min(1, 'Passphrase is required')
  .max(MAX_PASSWORD_LENGTH, `Passphrase must be at most ${MAX_PASSWORD_LENGTH} characters`);
export const newPasswordSchema = passwordSchema.min(
  MIN_PASSWORD_LENGTH,
  `Passphrase must be at least ${MIN_PASSWORD_LENGTH} characters`,
);

export const JOB_TITLES = [
  'System Administrator',
  'Security Analyst',
  'Intelligence Officer',
  'Satellite Controller',
] as const;
export type JobTitle = (typeof JOB_TITLES)[number];

/** A job title is a starting point: the role and clearance are what the server enforces. */
export const JOB_PRESETS: Record<
  JobTitle,
  { role: Role; clearance: Classification; duties: string }
> = {
  'System Administrator': { role: 'admin', clearance: 'top_secret', duties: 'Full Access' },
  'Security Analyst': { role: 'analyst', clearance: 'secret', duties: 'Monitoring & Analysis' },
  'Intelligence Officer': { role: 'analyst', clearance: 'secret', duties: 'Intelligence Access' },
  'Satellite Controller': {
    role: 'analyst',
    clearance: 'confidential',
    duties: 'Satellite Operations',
  },
};

const jobTitleSchema = z.enum(JOB_TITLES, {
  error: `Title must be one of ${JOB_TITLES.join(', ')}`,
});

export const USER_STATUSES = ['invited', 'active', 'disabled'] as const;

export const userSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    name: z.string(),
    polipusUserId: z.string().describe('The name by which the user signs in'),
    title: jobTitleSchema.nullable(),
    role: roleSchema,
    organisationRoles: z
      .record(idSchema, roleSchema)
      .describe("For the operator's staff: the clients where their role is another"),
    clearance: classificationSchema,
    status: z.enum(USER_STATUSES),
    singleSignOn: z.boolean().describe('Signs in through the identity provider'),
    totp: z.boolean(),
    passkeys: z.number().int(),
    lastLogin: timeSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'User' });
export type User = z.infer<typeof userSchema>;

export function hasSecondFactor({ totp, passkeys }: Pick<User, 'totp' | 'passkeys'>): boolean {
  return totp || passkeys > 0;
}

export const invitedUserSchema = userSchema.extend({
  invitationLink: z.string().describe('Works once; shown only here'),
  invitationExpiresAt: timeSchema,
});
export type InvitedUser = z.infer<typeof invitedUserSchema>;

export const newUserSchema = z
  .object({
    name: usernameSchema,
    title: jobTitleSchema.optional().describe('Gives the role and clearance that are left out'),
    role: roleSchema.optional(),
    clearance: classificationSchema.optional(),
  })
  .refine(({ role, title }) => role ?? title, { path: ['role'], error: 'Give a role or a title' });
export type NewUser = z.output<typeof newUserSchema>;

export const userChangesSchema = z
  .object({
    title: jobTitleSchema.nullable(),
    role: roleSchema,
    organisationRoles: userSchema.shape.organisationRoles,
    clearance: classificationSchema,
    disabled: z.boolean(),
  })
  .partial();
export type UserChanges = z.output<typeof userChangesSchema>;

export const userEndpoints = {
  list: defineList({
    path: '/api/users',
    summary: "List an organisation's users",
    access: 'admin',
    item: userSchema,
    fields: {
      id: 'keyword',
      name: 'text',
      title: 'text',
      role: ROLES,
      clearance: CLASSIFICATIONS,
      status: USER_STATUSES,
      passwordIsStrong: 'boolean',
      passwordSetAt: 'time',
      totp: 'boolean',
      passkeys: 'number',
      lastLogin: 'time',
      createdAt: 'time',
    },
    defaultSort: 'name',
  }),
  invite: defineEndpoint({
    method: 'POST',
    path: '/api/users',
    summary: 'Invite a user to the organisation',
    access: 'admin',
    proof: 'direct',
    body: newUserSchema,
    response: invitedUserSchema,
    status: 201,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: '/api/users/:id',
    summary: "Change a user's role or clearance, or disable them",
    access: 'admin',
    proof: 'direct',
    body: userChangesSchema,
    response: userSchema,
  }),
  reset: defineEndpoint({
    method: 'POST',
    path: '/api/users/:id/reset',
    summary: "Remove a user's credentials and sessions, and invite them again",
    access: 'admin',
    proof: 'direct',
    response: invitedUserSchema,
  }),
};
