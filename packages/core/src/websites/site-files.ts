import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';

export const SITE_FILE_TITLES = {
  'kuma-backup': 'Uptime Kuma backup',
  'kuma-database': 'Uptime Kuma database',
  gatus: 'Gatus configuration',
  list: 'List of addresses',
  parapet: 'Parapet YAML',
} as const;
export type SiteFileFormat = keyof typeof SITE_FILE_TITLES;

const siteFileItemSchema = z.object({
  kind: z.enum(['website', 'maintenance window', 'status page', 'channel']),
  name: z.string(),
  action: z.enum(['added', 'updated', 'unchanged', 'skipped', 'removed']),
  notes: z.array(z.string()).describe('Why it was skipped, or what was changed or left behind'),
  changes: z.array(z.object({ field: z.string(), from: z.unknown(), to: z.unknown() })),
  pushUrl: z.string().optional().describe('Only when Parapet made the token, and only this once'),
});
export type SiteFileItem = z.infer<typeof siteFileItemSchema>;

const siteFileReportSchema = z
  .object({
    format: z.enum(Object.keys(SITE_FILE_TITLES) as SiteFileFormat[]),
    dryRun: z.boolean(),
    added: z.number().int().describe('Websites, as the other counts are'),
    updated: z.number().int(),
    skipped: z.number().int().describe('Those that could not be taken, and the unchanged'),
    unchanged: z.number().int(),
    removed: z.number().int(),
    warnings: z.array(z.string()).describe("The items' notes, gathered, and `fileWarnings`"),
    fileWarnings: z.array(z.string()).describe('About the file as a whole'),
    items: z.array(siteFileItemSchema),
  })
  .meta({ id: 'SiteFileReport' });
export type SiteFileReport = z.infer<typeof siteFileReportSchema>;

const flag = z
  .union([z.boolean(), z.stringbool()], { error: 'Must be true or false' })
  .default(false);
const amount = z.coerce.number<number>().int().min(0);
const dryRun = flag.describe('Say what would happen, and change nothing');

export const siteFileEndpoints = {
  import: defineEndpoint({
    method: 'POST',
    path: '/api/site-files/import',
    summary: 'Add the monitors of an Uptime Kuma, Gatus, CSV or Parapet file, skipping bad ones',
    access: 'analyst',
    query: z.object({
      dryRun,
      walBytes: amount.optional().describe("The body begins with this much of a database's -wal"),
    }),
    upload: true,
    response: siteFileReportSchema,
  }),
  apply: defineEndpoint({
    method: 'POST',
    path: '/api/site-files/apply',
    summary: 'Make the websites and maintenance windows match a YAML file, wholly or not at all',
    access: 'analyst',
    query: z.object({
      dryRun,
      prune: flag.describe('Delete those that the file does not list'),
      maxRemovals: amount.optional().describe('Refuse if more than this would be deleted'),
    }),
    upload: true,
    response: siteFileReportSchema,
  }),
  export: defineEndpoint({
    method: 'GET',
    path: '/api/site-files/export',
    summary: 'The websites and maintenance windows as YAML, without secrets; audited',
    access: 'viewer',
    response: z.object({
      yaml: z.string(),
      websites: z.number().int(),
      maintenanceWindows: z.number().int(),
    }),
  }),
};
