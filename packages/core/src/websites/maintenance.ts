import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema, wholeNumberSchema } from '../api/values';
import { formatDuration, MINUTE } from '../format/time';
import { MAX_SITES_AT_ONCE, tagsSchema } from './settings';

/** In the order of `Date.getUTCDay`. */
export const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;
export const REPEATS = ['never', 'daily', 'weekly', 'monthly'] as const;
export const LAST_DAY_OF_MONTH = -1;

const DAY_OF_MONTH = `A day of the month is 1 to 31, or ${LAST_DAY_OF_MONTH} for the last`;
const day = (label: string): z.ZodISODate => z.iso.date(`${label} must be like 2027-03-28`);

const settings = z.object({
  name: lineSchema('Name', 200),
  enabled: z.boolean().default(true),
  timeZone: lineSchema('Time zone', 100).describe('Such as Europe/Berlin'),
  repeat: z
    .enum(REPEATS, { error: `Repeat must be one of ${REPEATS.join(', ')}` })
    .default('never'),
  date: day('The date')
    .nullable()
    .default(null)
    .describe('Its day, or the first on which it may recur'),
  until: day('The last day').nullable().default(null).describe('The last on which it may recur'),
  time: z
    .string({ error: 'The start time is required' })
    .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'The start time must be like 02:30'),
  durationMinutes: wholeNumberSchema('The duration, in minutes,', 1, 90 * 24 * 60),
  weekdays: z
    .array(z.enum(WEEKDAYS, { error: `A weekday is one of ${WEEKDAYS.join(', ')}` }))
    .max(7)
    .default([]),
  daysOfMonth: z
    .array(
      z
        .int(DAY_OF_MONTH)
        .min(LAST_DAY_OF_MONTH, DAY_OF_MONTH)
        .max(31, DAY_OF_MONTH)
        .refine(Boolean, DAY_OF_MONTH),
    )
    .max(32)
    .default([]),
  everyWebsite: z.boolean().default(false).describe("All of the organisation's, future ones too"),
  websiteIds: z.array(idSchema).max(MAX_SITES_AT_ONCE).default([]),
  tags: tagsSchema.default([]).describe('And those with any of these'),
});

export const maintenanceSettingsSchema = settings.superRefine((window, context) => {
  const { repeat, date, until } = window;
  const coversNothing = !window.everyWebsite && window.websiteIds.length + window.tags.length === 0;
  const problems = {
    date: repeat === 'never' && !date && 'A window that does not repeat needs its date',
    until: date && until && until < date && 'The last day comes before the first',
    weekdays: repeat === 'weekly' && window.weekdays.length === 0 && 'Choose at least one weekday',
    daysOfMonth:
      repeat === 'monthly' && window.daysOfMonth.length === 0 && 'Choose at least one day',
    websiteIds: coversNothing && 'Choose websites, tags or every website',
  };
  for (const [field, message] of Object.entries(problems))
    if (message) context.addIssue({ code: 'custom', path: [field], message });
});
export type MaintenanceSettings = z.output<typeof maintenanceSettingsSchema>;

export const maintenanceWindowSchema = settings
  .extend({
    id: idSchema,
    organisationId: idSchema,
    active: z.boolean(),
    startsAt: timeSchema
      .nullable()
      .describe('Of its current or next opening; null when none is left'),
    endsAt: timeSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'MaintenanceWindow' });
export type MaintenanceWindow = z.output<typeof maintenanceWindowSchema>;

/** Such as "Every mon, thu at 02:30 Europe/Berlin, for 30 min". */
export function formatSchedule(window: MaintenanceSettings): string {
  const monthDays = window.daysOfMonth.map((one) => (one === LAST_DAY_OF_MONTH ? 'last' : one));
  const days = {
    never: window.date,
    daily: 'Daily',
    weekly: `Every ${window.weekdays.join(', ')}`,
    monthly: `Monthly on day ${monthDays.join(', ')}`,
  }[window.repeat];
  const { time, timeZone, durationMinutes: minutes } = window;
  const whole =
    minutes % (24 * 60) === 0 || (minutes % 60 === 0 && minutes > 60 && minutes < 24 * 60);
  return `${days} at ${time} ${timeZone}, for ${whole ? formatDuration(minutes * MINUTE) : `${minutes} min`}`;
}

export const maintenanceWindowEndpoints = {
  list: defineList({
    path: '/api/maintenance-windows',
    summary: 'List maintenance windows',
    access: 'viewer',
    item: maintenanceWindowSchema,
    fields: {
      id: 'keyword',
      name: 'text',
      enabled: 'boolean',
      repeat: REPEATS,
      timeZone: 'text',
      tags: 'keyword',
      websiteIds: 'keyword',
      createdAt: 'time',
    },
    defaultSort: 'name',
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/maintenance-windows',
    summary: 'Plan a time in which failures open no alert and count as unknown',
    access: 'analyst',
    body: maintenanceSettingsSchema,
    response: maintenanceWindowSchema,
    status: 201,
  }),
  update: defineEndpoint({
    method: 'PUT',
    path: '/api/maintenance-windows/:id',
    summary: 'Replace the settings of a maintenance window',
    access: 'analyst',
    body: maintenanceSettingsSchema,
    response: maintenanceWindowSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/maintenance-windows/:id',
    summary: 'Delete a maintenance window',
    access: 'analyst',
  }),
};
