import {
  deleteMaintenanceWindow,
  maintenanceSettingsOf,
  maintenanceWindowsView,
} from '@parapet/api-client';
import {
  api,
  formatSchedule,
  LAST_DAY_OF_MONTH,
  localZoneName,
  type MaintenanceSettings,
  type MaintenanceWindow,
} from '@parapet/core';
import type { Context } from '../context';
import { InvalidFields } from '../exit';
import { findNamed, listing } from '../listing';

interface WindowInput {
  name?: string;
  enabled?: boolean;
  time?: string;
  minutes?: number;
  tz?: string;
  date?: string;
  now?: boolean;
  repeat?: string;
  weekday?: string[];
  day?: string[];
  until?: string | false;
  site?: string[];
  tag?: string[];
  all?: boolean;
}

/** Those that are given. Their values are the server's to judge. */
function settingsFrom(input: WindowInput): MaintenanceSettings {
  const { name, enabled, time, date, weekday, day, until, site, tag, all } = input;
  const implied = (weekday && 'weekly') ?? (day && 'monthly');
  const { repeat = implied } = input;
  if (implied && repeat !== implied)
    throw new InvalidFields({ repeat: [`With --${weekday ? 'weekday' : 'day'} it is ${implied}`] });
  const now = new Date().toISOString();
  const settings = {
    name,
    enabled,
    time,
    date,
    repeat,
    timeZone: input.tz,
    durationMinutes: input.minutes,
    until: until === false ? null : until,
    weekdays: weekday?.map((each) => each.toLowerCase()),
    daysOfMonth: day?.map((each) => (each === 'last' ? LAST_DAY_OF_MONTH : Number(each))),
    ...(input.now && { timeZone: 'UTC', date: now.slice(0, 10), time: now.slice(11, 16) }),
    ...((site ?? tag ?? all) && {
      everyWebsite: all ?? false,
      websiteIds: site ?? [],
      tags: tag ?? [],
    }),
  };
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as MaintenanceSettings;
}

function print({ output }: Context, window: MaintenanceWindow): void {
  output.done(`${window.name}: ${formatSchedule(window)}`);
  if (window.enabled && !window.startsAt)
    output.warn('That time has passed, so it will never open');
  output.row(maintenanceWindowsView, window);
}

const find = (context: Context, given: string): Promise<MaintenanceWindow> =>
  findNamed(context, api.maintenanceWindows.list, 'maintenance', given);

export async function addWindow(context: Context, input: WindowInput): Promise<void> {
  const body = settingsFrom({ tz: localZoneName(), ...input });
  print(context, await context.client.call(api.maintenanceWindows.create, { body }));
}

export async function editWindow(
  context: Context,
  input: WindowInput & { window: string },
): Promise<void> {
  const before = await find(context, input.window);
  const body = { ...maintenanceSettingsOf(before), ...settingsFrom(input) };
  const params = { id: before.id };
  print(context, await context.client.call(api.maintenanceWindows.update, { params, body }));
}

export const listWindows = listing(maintenanceWindowsView);

export async function removeWindow(context: Context, input: { window: string }): Promise<void> {
  await context.perform(deleteMaintenanceWindow, await find(context, input.window));
}
