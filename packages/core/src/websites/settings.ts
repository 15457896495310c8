import { z } from 'zod';
import { lineSchema, proseSchema, wholeNumberSchema } from '../api/values';
import { CHECK_OPTION_DEFAULTS, checkOptionsSchema } from './check-options';
import { MONITOR_TYPES, targetProblem } from './target';

export const MIN_CHECK_INTERVAL = 60;
export const MAX_CHECK_INTERVAL = 35 * 86_400;
export const MIN_UPTIME_THRESHOLD = 90;
export const MAX_TAGS = 30;
export const MAX_SITES_AT_ONCE = 20_000;

const THRESHOLD_RANGE = `Uptime threshold must be a number from ${MIN_UPTIME_THRESHOLD} to 100`;

export const tagsSchema = z
  .array(lineSchema('A tag', 100), { error: 'Tags must be a list' })
  .max(MAX_TAGS, `There may be at most ${MAX_TAGS} tags`)
  .overwrite((tags) => [...new Set(tags)]);

/** All that a user chooses about a monitored website. */
export const websiteSettingsSchema = z.object({
  type: z.enum(MONITOR_TYPES, { error: `Type must be one of ${MONITOR_TYPES.join(', ')}` }),
  url: proseSchema('URL', 2048).describe(
    'http(s)://…, tcp://host:port or dns://name, as the type asks; empty for a push monitor',
  ),
  name: lineSchema('Display Name', 200),
  description: proseSchema('Description', 2000),
  tags: tagsSchema,
  monitoringEnabled: z.boolean(),
  sslMonitoring: z.boolean(),
  securityScanning: z.boolean(),
  alertsEnabled: z.boolean(),
  reference: z
    .boolean()
    .describe('While this one cannot be reached either, other sites count as unknown, not down'),
  uptimeThreshold: z
    .number({ error: THRESHOLD_RANGE })
    .min(MIN_UPTIME_THRESHOLD, THRESHOLD_RANGE)
    .max(100, THRESHOLD_RANGE),
  checkInterval: z
    .int({ error: 'Check interval must be a whole number of seconds' })
    .min(MIN_CHECK_INTERVAL, `Check interval must be at least ${MIN_CHECK_INTERVAL} seconds`)
    .max(MAX_CHECK_INTERVAL, `Check interval must be at most ${MAX_CHECK_INTERVAL} seconds`),
  retryInterval: wholeNumberSchema('The retry interval, in seconds,', 10, 3600),
  failuresBeforeAlert: wholeNumberSchema('Failures before an alert', 1, 100).describe(
    'Failed checks in a row after which the site counts as down',
  ),
  ...checkOptionsSchema.shape,
});
export type WebsiteSettings = z.output<typeof websiteSettingsSchema>;

export const WEBSITE_DEFAULTS: Omit<WebsiteSettings, 'name'> = {
  type: 'http',
  url: '',
  description: '',
  tags: [],
  monitoringEnabled: true,
  sslMonitoring: true,
  securityScanning: true,
  alertsEnabled: true,
  reference: false,
  uptimeThreshold: 99,
  checkInterval: 300,
  retryInterval: 20,
  failuresBeforeAlert: 3,
  ...CHECK_OPTION_DEFAULTS,
};

const pushTokenSchema = z
  .string()
  .regex(/^[\w-]{10,200}$/, 'A push token is 10 to 200 letters, digits, - or _')
  .optional()
  .describe('To keep the token that a job already calls. By default one is made');

type Shape = typeof websiteSettingsSchema.shape;
type WithDefaults = { [Field in keyof typeof WEBSITE_DEFAULTS]: z.ZodDefault<Shape[Field]> };

const withDefaults = Object.fromEntries(
  Object.entries(WEBSITE_DEFAULTS).map(([field, value]) => {
    const schema: z.ZodType = websiteSettingsSchema.shape[field as keyof Shape];
    return [field, schema.default(value)];
  }),
) as WithDefaults;

const APART_FROM_CONFLICTS = new Set<unknown>(['name', 'checkInterval', 'uptimeThreshold']);

type Conflict = [keyof WebsiteSettings, string | null | false];

function conflictsIn(site: WebsiteSettings): Conflict[] {
  const { type, url, method, authMethod, authUser, authSecret } = site;
  const readsPage = Boolean(site.keyword || site.absentKeyword || site.jsonConditions.length);
  return [
    ['url', targetProblem(type, url)],
    ['method', method === 'HEAD' && readsPage && 'A HEAD request gets no page to look into'],
    ['reference', site.reference && type === 'push' && 'A push monitor cannot be a reference'],
    [
      'authUser',
      authMethod === 'basic' && authUser.includes(':') && 'The user name cannot hold a colon',
    ],
    [
      'authSecret',
      authMethod === 'bearer' &&
        !/^[!-~]+$/.test(authSecret) &&
        'A bearer token is required, in ASCII and without spaces',
    ],
    [
      'authMethod',
      authMethod === 'none' &&
        authSecret !== '' &&
        'Choose basic or bearer, or the password or token would not be sent',
    ],
  ];
}

export const newWebsiteSchema = websiteSettingsSchema
  .extend({ ...withDefaults, pushToken: pushTokenSchema })
  .superRefine(
    (site, context) => {
      for (const [field, message] of conflictsIn(site))
        if (message) context.addIssue({ code: 'custom', path: [field], message });
    },
    // A form should hear of a missing name and of a bad address at once.
    { when: ({ issues }) => issues.every(({ path }) => APART_FROM_CONFLICTS.has(path?.[0])) },
  );
export type NewWebsite = z.output<typeof newWebsiteSchema>;

export const websiteChangesSchema = websiteSettingsSchema
  .partial()
  .extend({ pushToken: pushTokenSchema });
export type WebsiteChanges = z.output<typeof websiteChangesSchema>;
