import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { organisationNameSchema, organisationSchema } from './organisations';
import { classificationSchema, roleAllows, roleSchema, type Access } from './roles';
import { MAX_PASSWORD_LENGTH, newPasswordSchema, usernameSchema } from './users';

export const identitySchema = z
  .object({
    id: idSchema,
    name: z.string(),
    kind: z.enum(['user', 'token']),
    role: roleSchema.describe('In the current organisation'),
    clearance: classificationSchema,
    operator: z.boolean().describe('Administers the whole install'),
    organisation: organisationSchema.describe("The current one; with `*`, the caller's own"),
    organisations: z.array(organisationSchema.extend({ role: roleSchema })),
  })
  .meta({ id: 'Identity' });
export type Identity = z.infer<typeof identitySchema>;

/** Lets a console offer only the controls that the server would accept. */
export function mayCall(identity: Identity, { access }: { access: Access }): boolean {
  if (access === 'public' || access === 'signed-in') return true;
  return access === 'operator' ? identity.operator : roleAllows(identity.role, access);
}

export const signedInSchema = z
  .object({
    success: z.literal(true),
    userId: idSchema,
    expiresAt: timeSchema,
    sessionToken: z.string().optional().describe('Only when asked for; a browser gets a cookie'),
  })
  .meta({ id: 'SignedIn' });
export type SignedIn = z.infer<typeof signedInSchema>;

const linkSecretSchema = z.string({ error: 'The link is incomplete' }).min(1).max(200);

export const sessionEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/session',
    summary: 'Who the caller is',
    access: 'signed-in',
    response: identitySchema,
  }),
  signIn: defineEndpoint({
    method: 'POST',
    path: '/api/session',
    summary: 'Sign in with a username and passphrase',
    access: 'public',
    body: z.object({
      username: usernameSchema,
      password: z
        .string({ error: 'Passphrase is required' })
        .min(1, 'Passphrase is required')
        .max(MAX_PASSWORD_LENGTH),
      deliver: z.enum(['cookie', 'token']).default('cookie'),
    }),
    response: signedInSchema,
  }),
  signOut: defineEndpoint({
    method: 'DELETE',
    path: '/api/session',
    summary: 'Sign out',
    access: 'signed-in',
  }),
  acceptInvitation: defineEndpoint({
    method: 'POST',
    path: '/api/invitations/accept',
    summary: 'Choose a passphrase with the secret of an invitation link, and sign in',
    access: 'public',
    body: z.object({ secret: linkSecretSchema, password: newPasswordSchema }),
    response: signedInSchema,
  }),
};

export const setupEndpoints = {
  complete: defineEndpoint({
    method: 'POST',
    path: '/api/setup',
    summary: 'Create the first administrator with the secret of the set-up link, and sign in',
    access: 'public',
    body: z.object({
      secret: linkSecretSchema,
      username: usernameSchema,
      password: newPasswordSchema,
      organisation: organisationNameSchema.optional(),
    }),
    response: signedInSchema,
    status: 201,
  }),
};
