import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { newPasswordSchema, passwordSchema } from './users';

/** Passed on to the browser's WebAuthn call as it is. */
export const passkeyOptionsSchema = z.looseObject({ challenge: z.string() });

/** What the browser's WebAuthn call returned. It holds no biometric data. */
export const passkeyAnswerSchema = z.looseObject({
  id: z.base64url().min(1).max(2048),
  response: z.looseObject({ clientDataJSON: z.string() }),
});
export type PasskeyAnswer = z.infer<typeof passkeyAnswerSchema>;

export const oneTimeCodeSchema = lineSchema('Code', 64);

export const passkeySchema = z
  .object({
    id: idSchema,
    name: z.string(),
    createdAt: timeSchema,
    lastUsedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Passkey' });
export type Passkey = z.infer<typeof passkeySchema>;

export const credentialsSchema = z
  .object({
    password: z.boolean(),
    totp: z.boolean(),
    passkeys: z.array(passkeySchema),
    recoveryCodesLeft: z.number().int(),
  })
  .meta({ id: 'Credentials' });
export type Credentials = z.infer<typeof credentialsSchema>;

const enrolledSchema = z.object({
  recoveryCodes: z.array(z.string()).describe('Shown once; empty when the earlier ones still hold'),
});
export type Enrolled = z.infer<typeof enrolledSchema>;

const OWN_CHANGE = { access: 'user', proof: 'recent' } as const;

export const credentialEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/credentials',
    summary: 'The ways in which the caller can sign in',
    access: 'user',
    response: credentialsSchema,
  }),
  changePassword: defineEndpoint({
    method: 'PUT',
    path: '/api/credentials/password',
    summary: "Change the caller's passphrase, ending their other sessions",
    access: 'user',
    proof: 'direct',
    body: z.object({ current: passwordSchema, password: newPasswordSchema }),
  }),
  beginPasskey: defineEndpoint({
    ...OWN_CHANGE,
    method: 'POST',
    path: '/api/credentials/passkey-options',
    summary: 'The options with which a browser creates a passkey',
    readOnly: true,
    response: passkeyOptionsSchema,
  }),
  addPasskey: defineEndpoint({
    ...OWN_CHANGE,
    method: 'POST',
    path: '/api/credentials/passkeys',
    summary: 'Add the passkey that a browser created',
    body: z.object({ name: lineSchema('Name', 100).optional(), passkey: passkeyAnswerSchema }),
    response: enrolledSchema,
    status: 201,
  }),
  removePasskey: defineEndpoint({
    ...OWN_CHANGE,
    method: 'DELETE',
    path: '/api/credentials/passkeys/:id',
    summary: 'Remove a passkey',
  }),
  beginTotp: defineEndpoint({
    ...OWN_CHANGE,
    method: 'POST',
    path: '/api/credentials/totp-options',
    summary: 'A new secret for an authenticator app, which counts once a code confirms it',
    readOnly: true,
    response: z.object({ secret: z.string(), uri: z.string(), ticket: z.string() }),
  }),
  addTotp: defineEndpoint({
    ...OWN_CHANGE,
    method: 'PUT',
    path: '/api/credentials/totp',
    summary: 'Turn the authenticator app on with its first code',
    body: z.object({ ticket: z.string().max(1000), code: oneTimeCodeSchema }),
    response: enrolledSchema,
  }),
  removeTotp: defineEndpoint({
    ...OWN_CHANGE,
    method: 'DELETE',
    path: '/api/credentials/totp',
    summary: 'Turn the authenticator app off',
  }),
  renewRecoveryCodes: defineEndpoint({
    ...OWN_CHANGE,
    method: 'POST',
    path: '/api/credentials/recovery-codes',
    summary: 'Replace the recovery codes',
    response: enrolledSchema,
  }),
};
