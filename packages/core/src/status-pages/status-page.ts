import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, proseSchema, timeSchema } from '../api/values';
import { tagsSchema } from '../websites/settings';
import { BADGE_KINDS } from './public-status';

export const MAX_SITES_ON_PAGE = 200;
export const MAX_GROUPS_ON_PAGE = 20;

const TOO_MANY = `A status page shows at most ${MAX_SITES_ON_PAGE} websites`;

const groupSchema = z.object({
  name: proseSchema('The heading', 100).default('').describe('Its heading, if any'),
  websiteIds: z.array(idSchema).max(MAX_SITES_ON_PAGE, TOO_MANY).default([]),
  tags: tagsSchema.default([]).describe('And those with any of these, future ones too'),
});
export type StatusGroup = z.output<typeof groupSchema>;

const settings = z.object({
  name: lineSchema('Name', 63)
    .toLowerCase()
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'Name must be letters, digits and hyphens, like acme-shop')
    .describe('The page is at /status/NAME; unique in the install'),
  title: lineSchema('Title', 100),
  description: proseSchema('Description', 1000),
  notice: proseSchema('Notice', 2000).describe('Shown above the services, unless empty'),
  published: z.boolean(),
  showGrades: z.boolean().describe('Security grades appear on the page and as badges'),
  groups: z
    .array(groupSchema)
    .max(MAX_GROUPS_ON_PAGE, `There may be at most ${MAX_GROUPS_ON_PAGE} groups`)
    .describe('A website is shown in the first that chooses it'),
  publicNames: z
    .record(idSchema, lineSchema('A public name', 100))
    .refine((names) => Object.keys(names).length <= MAX_SITES_ON_PAGE, TOO_MANY)
    .describe("By website id: what visitors read in place of the website's own name"),
});
export type StatusPageSettings = z.output<typeof settings>;

const changesSchema = settings.partial();
export type StatusPageChanges = z.output<typeof changesSchema>;

const newPageSchema = changesSchema.extend({ name: settings.shape.name });
export type NewStatusPage = z.output<typeof newPageSchema>;

export const statusPageSchema = settings
  .extend({
    id: idSchema,
    organisationId: idSchema,
    url: z.string().describe('Answers only while it is published'),
    createdAt: timeSchema,
  })
  .meta({ id: 'StatusPage' });
export type StatusPage = z.output<typeof statusPageSchema>;

const draftSchema = settings
  .pick({ groups: true, publicNames: true })
  .extend({ id: idSchema.optional().describe('Of the page, if it exists already') });
export type StatusPageDraft = z.output<typeof draftSchema>;

const listedSiteSchema = z.object({
  id: idSchema,
  group: z.number().int().describe('Its place in `groups`, from 0'),
  name: z.string(),
  publicName: z.string().describe('What visitors read'),
});
export type ListedSite = z.infer<typeof listedSiteSchema>;

const previewSchema = z.object({
  sites: z.array(listedSiteSchema),
  omitted: z.number().int().describe(`Chosen beyond the first ${MAX_SITES_ON_PAGE}`),
});
export type StatusPagePreview = z.infer<typeof previewSchema>;

const siteBadgesSchema = z.object({
  title: z.string(),
  url: z.string().describe('Of the status page'),
  badges: z.array(z.object({ kind: z.enum(BADGE_KINDS), url: z.string() })),
});
export type SiteBadges = z.infer<typeof siteBadgesSchema>;

export const statusPageEndpoints = {
  list: defineList({
    path: '/api/status-pages',
    summary: 'List status pages',
    access: 'viewer',
    item: statusPageSchema,
    fields: { id: 'keyword', name: 'text', title: 'text', published: 'boolean', createdAt: 'time' },
    defaultSort: 'name',
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/status-pages',
    summary: 'Add a status page, which shows nothing until it is published',
    access: 'analyst',
    body: newPageSchema,
    response: statusPageSchema,
    status: 201,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: '/api/status-pages/:id',
    summary: 'Change, publish or withdraw a status page',
    access: 'analyst',
    body: changesSchema,
    response: statusPageSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/status-pages/:id',
    summary: 'Delete a status page, and with it its badges',
    access: 'analyst',
  }),
  preview: defineEndpoint({
    method: 'POST',
    path: '/api/status-pages/preview',
    summary: 'The websites that some groups would show, and under which names',
    access: 'viewer',
    readOnly: true,
    body: draftSchema,
    response: previewSchema,
  }),
  badges: defineEndpoint({
    method: 'GET',
    path: '/api/monitored-websites/:id/badges',
    summary: "A website's badges, for each published status page that shows it",
    access: 'viewer',
    response: z.array(siteBadgesSchema),
  }),
};
