import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { signInMethodSchema } from './activity';
import { oneTimeCodeSchema } from './credentials';
import { riskSchema } from './risk';
import { organisationNameSchema, organisationSchema } from './organisations';
import { classificationSchema, tokenRoleSchema } from './role-schemas';
import { newPasswordSchema, passwordSchema, usernameSchema } from './users';

export const identitySchema = z
  .object({
    id: idSchema,
    name: z.string(),
    kind: z.enum(['user', 'token']),
    role: tokenRoleSchema.describe('In the current organisation'),
    clearance: classificationSchema,
    operator: z.boolean().describe('Administers the whole install'),
    organisation: organisationSchema.describe("The current one; with `*`, the caller's own"),
    organisations: z.array(organisationSchema.extend({ role: tokenRoleSchema })),
    session: riskSchema
      .extend({
        id: idSchema,
        method: signInMethodSchema,
        loginTime: timeSchema,
        expiresAt: timeSchema,
      })
      .nullable()
      .describe('Null for a token'),
  })
  .meta({ id: 'Identity' });
export type Identity = z.infer<typeof identitySchema>;

export const signedInSchema = z
  .object({
    success: z.literal(true),
    userId: idSchema,
    expiresAt: timeSchema,
    ...riskSchema.shape,
    sessionToken: z.string().optional().describe('Never for a browser, which gets a cookie'),
  })
  .meta({ id: 'SignedIn' });
export type SignedIn = z.infer<typeof signedInSchema>;

export const linkSecretSchema = z
  .string({ error: 'The link is incomplete' })
  .min(1, 'The link is incomplete')
  .max(1000);

export const sessionEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/session',
    summary: 'Who the caller is',
    access: 'signed-in',
    ingest: true,
    response: identitySchema,
  }),
  signIn: defineEndpoint({
    method: 'POST',
    path: '/api/session',
    summary: 'Sign in with a username and passphrase',
    access: 'public',
    body: z.object({
      username: usernameSchema,
      password: passwordSchema,
      code: oneTimeCodeSchema
        .optional()
        .describe('From the authenticator app, or a recovery code: after `second_factor_needed`'),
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
