import {
  api,
  formatSchedule,
  maintenanceSettingsSchema,
  pluralise,
  type MaintenanceSettings,
  type MaintenanceWindow,
} from '@parapet/core';
import { badge, text, time, type Badge } from './cell';
import { defineView, type RowAction } from './view';

export function maintenanceBadge({ enabled, active, startsAt }: MaintenanceWindow): Badge {
  if (!enabled) return { label: 'Paused', tone: 'neutral' };
  if (active) return { label: 'In progress', tone: 'medium' };
  return startsAt ? { label: 'Planned', tone: 'info' } : { label: 'Over', tone: 'neutral' };
}

export function maintenanceCoverage({ everyWebsite, websiteIds, tags }: MaintenanceWindow): string {
  if (everyWebsite) return 'Every website';
  const parts = [
    websiteIds.length > 0 && pluralise(websiteIds.length, 'website'),
    tags.length > 0 && `tagged ${tags.join(', ')}`,
  ];
  return parts.filter(Boolean).join(' · ') || 'No website';
}

function switchWindow(enabled: boolean, label: string, done: string): RowAction<MaintenanceWindow> {
  return {
    label,
    key: 'p',
    endpoint: api.maintenanceWindows.update,
    applies: (window) => window.enabled !== enabled,
    async run(client, window) {
      const body = { ...maintenanceSettingsOf(window), enabled };
      await client.call(api.maintenanceWindows.update, { params: { id: window.id }, body });
      return `${done} ${window.name}`;
    },
  };
}

/** What an update sends back: the window without what the server works out. */
export function maintenanceSettingsOf(window: MaintenanceWindow): MaintenanceSettings {
  const fields = Object.keys(maintenanceSettingsSchema.shape) as (keyof MaintenanceSettings)[];
  return Object.fromEntries(fields.map((field) => [field, window[field]])) as MaintenanceSettings;
}

export const deleteMaintenanceWindow: RowAction<MaintenanceWindow> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.maintenanceWindows.remove,
  confirm: ({ name }) => `Delete the maintenance window ${name}?`,
  async run(client, { id, name }) {
    await client.call(api.maintenanceWindows.remove, { params: { id } });
    return `Deleted ${name}`;
  },
};

export const maintenanceWindowsView = defineView({
  title: 'Maintenance',
  endpoint: api.maintenanceWindows.list,
  id: (window) => window.id,
  empty: {
    title: 'No maintenance windows',
    hint: 'During one, failures open no alert and do not count against uptime.',
    command: 'parapet maintenance add Patching --weekday sun --time 02:00 --minutes 60 --all',
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name' },
    { title: 'Status', cell: (window) => badge(maintenanceBadge(window)) },
    { title: 'Schedule', cell: (window) => text(formatSchedule(window)), priority: 'main' },
    { title: 'Covers', cell: (window) => text(maintenanceCoverage(window)), priority: 'low' },
    { title: 'Starts', cell: ({ startsAt }) => time(startsAt), priority: 'low' },
  ],
  actions: [
    switchWindow(false, 'Pause', 'Paused'),
    switchWindow(true, 'Resume', 'Resumed'),
    deleteMaintenanceWindow,
  ],
});
