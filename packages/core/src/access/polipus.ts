import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { lineSchema, timeSchema } from '../api/values';
import { MINUTE } from '../format/time';
import { originSchema } from './activity';
import { oneTimeCodeSchema, passkeyAnswerSchema, passkeyOptionsSchema } from './credentials';
import { linkSecretSchema, signedInSchema } from './sessions';
import { passwordSchema } from './users';

export const CHALLENGE_LIFETIME = 2 * MINUTE;
const MAX_ACTIVITY_DETAILS = 2000;

const polipusUserIdSchema = lineSchema('Polipus User ID', 100);

export const qrChallengeSchema = z
  .object({
    success: z.literal(true),
    message: z.string(),
    qrToken: z.string().describe('Collects the session. It stays with the waiting client'),
    qrCodeData: z.string().describe('The approval link, to draw as a QR code'),
    shortCode: z.string().describe('To show beside the code; whoever approves must type it'),
    expiresAt: timeSchema,
    passkeyOptions: passkeyOptionsSchema.describe('For a passkey on the waiting device itself'),
  })
  .meta({ id: 'QrChallenge' });
export type QrChallenge = z.infer<typeof qrChallengeSchema>;

/** Accepted in demo mode alone. */
const simulatedScanSchema = z.object({
  template: z.string().max(1000),
  quality: z.number(),
  timestamp: z.union([z.string(), z.number()]),
});
export type SimulatedScan = z.infer<typeof simulatedScanSchema>;

export const verificationSchema = z
  .discriminatedUnion('success', [
    z.object({
      success: z.literal(false),
      state: z.enum(['scanning', 'biometric']).describe('`biometric` once the link was opened'),
      message: z.string(),
    }),
    signedInSchema.extend({ state: z.literal('success'), message: z.string() }),
  ])
  .meta({ id: 'Verification' });
export type Verification = z.infer<typeof verificationSchema>;

export const approvalRequestSchema = originSchema
  .extend({
    polipusUserId: z.string(),
    sameAddress: z.boolean().describe('The waiting client has the address of whoever opened this'),
    expiresAt: timeSchema,
    passkeyOptions: passkeyOptionsSchema,
  })
  .meta({ id: 'ApprovalRequest' });
export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;

export const approvalSchema = z
  .object({
    secret: linkSecretSchema,
    shortCode: lineSchema('The code on the waiting screen', 20),
    passkey: passkeyAnswerSchema.optional(),
    password: passwordSchema.optional(),
    code: oneTimeCodeSchema.optional(),
  })
  .refine(({ passkey, password }) => passkey ?? password, {
    path: ['password'],
    error: 'Approve with a passkey or a passphrase',
  });
export type Approval = z.output<typeof approvalSchema>;

const activitySchema = z.object({
  polipusUserId: polipusUserIdSchema,
  activityType: lineSchema('Activity type', 50),
  actionDetails: z
    .unknown()
    .optional()
    .refine(
      (details) => JSON.stringify(details ?? null).length <= MAX_ACTIVITY_DETAILS,
      `Details must be at most ${MAX_ACTIVITY_DETAILS} characters`,
    ),
  location: z.string().max(200).nullish(),
  deviceInfo: z
    .object({
      userAgent: z.string().max(500),
      platform: z.string().max(100),
      language: z.string().max(50),
    })
    .partial()
    .optional(),
});

const doneSchema = z.object({ success: z.literal(true) });

export const polipusEndpoints = {
  generateQr: defineEndpoint({
    method: 'POST',
    path: '/api/polipus/generate-qr',
    summary:
      'Start a sign-in that lasts two minutes and works once, whether or not the user exists',
    access: 'public',
    body: z.object({ polipusUserId: polipusUserIdSchema }),
    response: qrChallengeSchema,
  }),
  verifyBiometric: defineEndpoint({
    method: 'POST',
    path: '/api/polipus/verify-biometric',
    summary: 'Follow a sign-in and collect its session, or complete it with a passkey',
    access: 'public',
    body: z.object({
      qrToken: z
        .string({ error: 'Missing authentication data' })
        .min(1, 'Missing authentication data')
        .max(200),
      fingerprintData: z
        .union([passkeyAnswerSchema, simulatedScanSchema], { error: "Not a passkey's assertion" })
        .nullish(),
    }),
    response: verificationSchema,
  }),
  open: defineEndpoint({
    method: 'POST',
    path: '/api/polipus/open',
    summary: 'With the secret of an approval link: which client asks, and from where',
    access: 'public',
    body: z.object({ secret: linkSecretSchema }),
    response: approvalRequestSchema,
  }),
  approve: defineEndpoint({
    method: 'POST',
    path: '/api/polipus/approve',
    summary: 'Let the waiting client in',
    access: 'public',
    body: approvalSchema,
    response: doneSchema,
  }),
  deny: defineEndpoint({
    method: 'POST',
    path: '/api/polipus/deny',
    summary: 'Refuse the waiting client',
    access: 'public',
    body: z.object({ secret: linkSecretSchema }),
    response: doneSchema,
  }),
  trackActivity: defineEndpoint({
    method: 'POST',
    path: '/api/polipus/track-activity',
    summary: "Add the caller's own account of something they did to the audit trail",
    access: 'user',
    body: activitySchema,
    response: doneSchema,
  }),
};
