import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { idSchema, lineSchema, proseSchema } from '../api/values';
import { isLoopbackLink } from './loopback';
import { approvalSchema } from './polipus';
import { classificationSchema, roleSchema } from './role-schemas';

/** The console's page to which the provider sends the browser back. */
export const SINGLE_SIGN_ON_PATH = '/single-sign-on';

export const SINGLE_SIGN_ON_DEFAULTS = {
  label: 'Sign in with single sign-on',
  scopes: ['openid', 'profile', 'email'],
  usernameClaim: 'preferred_username',
  groupsClaim: 'groups',
};

const MAX_MAPPINGS = 200;
const DISCOVERY_SUFFIX = /\/\.well-known\/openid-configuration\/?$/;

/** Whether secrets may be sent there: over HTTPS, or without leaving the machine. */
export function isProtectedAddress(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol } = new URL(address);
  return protocol === 'https:' || (protocol === 'http:' && isLoopbackLink(address));
}

const issuerSchema = lineSchema('Issuer', 500)
  // Providers often show the address of the discovery document, so people paste that.
  .overwrite((address) => address.replace(DISCOVERY_SUFFIX, ''))
  .refine(isProtectedAddress, 'Issuer must be an https address, unless it is on loopback')
  .refine(
    (address) => !/[?#]|^\w+:\/\/[^/]*@|\/\.well-known\//.test(address),
    'Issuer must have no query, fragment, credentials or .well-known path',
  );

const groupMappingSchema = z.object({
  group: lineSchema('Group', 500),
  organisationId: idSchema,
  role: roleSchema,
  clearance: classificationSchema,
});
export type GroupMapping = z.infer<typeof groupMappingSchema>;

const providerSchema = z.object({
  issuer: issuerSchema,
  clientId: lineSchema('Client ID', 500),
  label: lineSchema('Button label', 40).default(SINGLE_SIGN_ON_DEFAULTS.label),
  scopes: z
    .array(lineSchema('A scope', 200).regex(/^\S+$/, 'A scope has no spaces'))
    .max(20, 'Give at most 20 scopes')
    .refine((scopes) => scopes.includes('openid'), 'Scopes must include openid')
    .default(SINGLE_SIGN_ON_DEFAULTS.scopes),
  usernameClaim: lineSchema('Username claim', 200).default(SINGLE_SIGN_ON_DEFAULTS.usernameClaim),
  groupsClaim: lineSchema('Groups claim', 200).default(SINGLE_SIGN_ON_DEFAULTS.groupsClaim),
  mappings: z
    .array(groupMappingSchema, { error: 'Map at least one group' })
    .min(1, 'Map at least one group')
    .max(MAX_MAPPINGS, `Map at most ${MAX_MAPPINGS} groups`),
});
export type ProviderSettings = z.output<typeof providerSchema>;

const providerChangesSchema = providerSchema.extend({
  clientSecret: lineSchema('Client secret', 1000)
    .optional()
    .describe('Left out, the stored one is kept, unless the issuer changes'),
});
export type ProviderChanges = z.output<typeof providerChangesSchema>;

const settingsSchema = z
  .object({
    redirectUri: z.string().describe('To register with the provider'),
    provider: providerSchema.nullable(),
  })
  .meta({ id: 'SingleSignOnSettings' });
export type SingleSignOnSettings = z.output<typeof settingsSchema>;

const purposeSchema = z.object({
  next: proseSchema('The page to end on', 4000).optional().describe("The console's page to end on"),
  approval: z
    .object({ secret: approvalSchema.shape.secret, shortCode: approvalSchema.shape.shortCode })
    .optional()
    .describe('Approves this QR sign-in, in place of opening a session'),
});
export type SingleSignOnPurpose = z.output<typeof purposeSchema>;

const outcomeSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('signed-in'), next: z.string() }),
  z.object({ outcome: z.literal('approved') }),
]);
export type SingleSignOnOutcome = z.output<typeof outcomeSchema>;

export const singleSignOnEndpoints = {
  offer: defineEndpoint({
    method: 'GET',
    path: '/api/single-sign-on',
    summary: 'The label of the single sign-on button, or null when none is set up',
    access: 'public',
    response: z.object({ label: z.string().nullable() }),
  }),
  start: defineEndpoint({
    method: 'POST',
    path: '/api/single-sign-on/start',
    summary: "Begin a sign-in in this browser, and learn the provider's address to go to",
    access: 'public',
    body: purposeSchema,
    response: z.object({ url: z.string() }),
  }),
  finish: defineEndpoint({
    method: 'POST',
    path: '/api/single-sign-on/finish',
    summary: "Complete the sign-in with the provider's answer",
    access: 'public',
    body: z.object({
      answer: z.string().max(20_000).describe('The query that the provider put on the redirect'),
    }),
    response: outcomeSchema,
  }),
  settings: defineEndpoint({
    method: 'GET',
    path: '/api/single-sign-on/settings',
    summary: 'The identity provider and the mapping of its groups',
    access: 'operator',
    response: settingsSchema,
  }),
  save: defineEndpoint({
    method: 'PUT',
    path: '/api/single-sign-on/settings',
    summary: "Check an identity provider's discovery document, and use that provider",
    access: 'operator',
    proof: 'direct',
    body: providerChangesSchema,
    response: settingsSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/single-sign-on/settings',
    summary: "Turn single sign-on off, and end its users' sessions",
    access: 'operator',
    proof: 'direct',
  }),
};
