import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { emailSchema, lineSchema, proseSchema } from '../api/values';

export const MAX_HIGHLIGHTS = 4;
export const MAX_STATS = 4;
export const MAX_BADGES = 8;
export const MAX_BENEFITS = 8;

const LINK_PROTOCOLS = ['http:', 'https:', 'mailto:'];

function isSafeLink(link: string): boolean {
  return URL.canParse(link) && LINK_PROTOCOLS.includes(new URL(link).protocol);
}

function unsetOr(schema: z.ZodType<string, string>): z.ZodDefault<z.ZodType<string, string>> {
  const checked = z
    .string({ error: 'Must be text' })
    .trim()
    .check(({ value, issues }) => {
      const message = value && schema.safeParse(value).error?.issues[0]?.message;
      if (message) issues.push({ code: 'custom', message, input: value });
    });
  return checked.default('');
}

function atMost<Item extends z.ZodType>(
  most: number,
  what: string,
  item: Item,
): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).max(most, `There is room for at most ${most} ${what}`).default([]);
}

const phrase = unsetOr(lineSchema('This', 100));
const email = unsetOr(emailSchema('This'));
const link = unsetOr(
  lineSchema('A link', 500).refine(isSafeLink, 'A link must begin https://, http:// or mailto:'),
);

/** What the operator says of itself on the public pages. Whatever is empty is not shown. */
const siteTextsSchema = z.object({
  operatorName: phrase,
  postalAddress: proseSchema('The address', 300).default(''),
  highlights: atMost(
    MAX_HIGHLIGHTS,
    'marketing blocks',
    z.object({ title: lineSchema("A block's title", 60), text: lineSchema("A block's text", 160) }),
  ),
  stats: atMost(
    MAX_STATS,
    'stats',
    z.object({ value: lineSchema("A stat's value", 12), label: lineSchema("A stat's label", 40) }),
  ),
  badges: atMost(MAX_BADGES, 'badges', lineSchema('A badge', 30)),
  generalEmail: email,
  supportEmail: email,
  emergencyEmail: email,
  responseTime: phrase.describe('Completes "within …", such as `24 hours`'),
  emergencyResponseTime: phrase.describe('Completes "under …", such as `15 minutes`'),
  emergencyHours: phrase,
  chatHours: phrase,
  phoneHours: phrase,
  enterpriseHours: phrase,
  enterpriseBenefits: atMost(MAX_BENEFITS, 'benefits', lineSchema('A benefit', 100)),
  chatLink: link,
  forumLink: link,
  upgradeLink: link,
});
export type SiteTexts = z.output<typeof siteTextsSchema>;

export const NO_SITE_TEXTS: SiteTexts = siteTextsSchema.parse({});

export const versionSchema = z
  .int({ error: 'The version that was edited is required' })
  .min(0)
  .describe('Rises with each save. A save names the one it started from, and gets 409 if stale');

const versionedSchema = siteTextsSchema.extend({ version: versionSchema });
export type VersionedSiteTexts = z.output<typeof versionedSchema>;

export const siteTextEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/site-texts',
    summary: "The operator's claims, addresses, hours and links for the public pages",
    access: 'public',
    response: versionedSchema,
  }),
  update: defineEndpoint({
    method: 'PUT',
    path: '/api/site-texts',
    summary: 'Replace those texts; what is left out is no longer shown',
    access: 'operator',
    body: versionedSchema,
    response: versionedSchema,
  }),
};
