import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { riskSchema } from './risk';

/** `qr` was approved from another device; `invitation` covers set-up and recovery links too. */
export const SIGN_IN_METHODS = ['password', 'passkey', 'qr', 'sso', 'invitation'] as const;
export const signInMethodSchema = z.enum(SIGN_IN_METHODS);
export type SignInMethod = z.infer<typeof signInMethodSchema>;

/** Security events are the alerts of these detectors. */
export const ACCESS_DETECTORS = {
  failures: 'access.repeated-failures',
  newCountry: 'access.new-country',
  privileges: 'access.privilege-change',
} as const;
export const SECURITY_EVENTS_QUERY = 'detector:access.*';

/** Where a request came from. */
export const originSchema = z.object({
  ipAddress: z.string(),
  userAgent: z.string(),
  device: z.string().describe('Such as `Firefox on Linux`, as the client describes itself'),
  location: z
    .object({ country: z.string().describe('ISO 3166-1 alpha-2') })
    .nullable()
    .describe('Null for a private address, or one that the GeoIP data lacks'),
});

const ORIGIN_FIELDS = {
  ipAddress: 'ip',
  userAgent: 'text',
  device: 'text',
  country: 'keyword',
} as const;

export const userSessionSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    userId: idSchema,
    username: z.string(),
    ...originSchema.shape,
    ...riskSchema.shape,
    method: signInMethodSchema,
    secondFactor: z.boolean(),
    loginTime: timeSchema,
    lastActivity: timeSchema,
    expiresAt: timeSchema,
    isActive: z.boolean().describe('Used in the last five minutes'),
    current: z.boolean().describe("The caller's own"),
  })
  .meta({ id: 'UserSession' });
export type UserSession = z.infer<typeof userSessionSchema>;

export const userSessionEndpoints = {
  list: defineList({
    path: '/api/sessions',
    summary: "List open sessions: the organisation's for an admin, else the caller's own",
    access: 'signed-in',
    item: userSessionSchema,
    filters: { whose: z.enum(['all', 'mine']).default('all') },
    fields: {
      ...ORIGIN_FIELDS,
      userId: 'keyword',
      username: 'text',
      method: SIGN_IN_METHODS,
      secondFactor: 'boolean',
      riskScore: 'number',
      loginTime: 'time',
      lastActivity: 'time',
    },
    defaultSort: '-loginTime',
  }),
  terminate: defineEndpoint({
    method: 'DELETE',
    path: '/api/sessions/:id',
    summary: 'End a session at once, its live connection too',
    access: 'signed-in',
  }),
};

export const loginAttemptSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    userId: idSchema.nullable().describe('Null when no user has that name'),
    username: z.string(),
    ...originSchema.shape,
    timestamp: timeSchema,
    method: signInMethodSchema,
    success: z.boolean(),
    reason: z.string().nullable().describe('Why it failed'),
  })
  .meta({ id: 'LoginAttempt' });
export type LoginAttempt = z.infer<typeof loginAttemptSchema>;

export const loginAttemptEndpoints = {
  list: defineList({
    path: '/api/login-attempts',
    summary: 'List attempts to sign in',
    access: 'admin',
    item: loginAttemptSchema,
    fields: {
      ...ORIGIN_FIELDS,
      userId: 'keyword',
      username: 'text',
      timestamp: 'time',
      method: SIGN_IN_METHODS,
      success: 'boolean',
      reason: 'text',
    },
    defaultSort: '-timestamp',
  }),
};

const shareSchema = z.object({ count: z.number().int(), of: z.number().int() });
export type Share = z.infer<typeof shareSchema>;

export const accessSummarySchema = z
  .object({
    users: z.number().int().describe('Those who can sign in'),
    activeSessions: z.number().int(),
    successfulLogins: z.number().int().describe('In the last 24 hours'),
    failedLogins: z.number().int().describe('In the last 24 hours'),
    mfaCoverage: shareSchema.describe('Users with a second factor, of those with a passphrase'),
    passwordCompliance: shareSchema.describe('Passphrases rated strong when they were chosen'),
    sessionSecurity: shareSchema.describe('Open sessions that began with a second factor'),
  })
  .meta({ id: 'AccessSummary' });
export type AccessSummary = z.infer<typeof accessSummarySchema>;

export const accessSummaryEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/access-summary',
    summary: 'The figures of access control',
    access: 'admin',
    response: accessSummarySchema,
  }),
};
