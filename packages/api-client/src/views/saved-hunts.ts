import {
  api,
  formatDuration,
  MINUTE,
  pluralise,
  REGION_LABELS,
  type ResponseOf,
  type SavedHunt,
  type SavedHuntStatus,
} from '@parapet/core';
import { ago, badge, code, quantity, severityBadge, text, type Badge, type Cell } from './cell';
import { defineView, type Column, type RowAction } from './view';

const STATUSES: Record<SavedHuntStatus, Badge> = {
  saved: { label: 'Saved', tone: 'neutral' },
  paused: { label: 'Paused', tone: 'medium' },
  active: { label: 'Active', tone: 'good' },
  failing: { label: 'Failing', tone: 'critical' },
};

export function scheduleLabel(minutes: number): string {
  if (minutes === 1) return 'Every minute';
  const isRound = minutes < 60 || minutes % (minutes < 1440 ? 60 : 1440) === 0;
  const length = isRound ? formatDuration(minutes * MINUTE) : pluralise(minutes, 'minute');
  return `Every ${length.replace(/^1 /, '')}`;
}

const stands = ({ everyMinutes }: SavedHunt): boolean => everyMinutes !== null;
const schedule = ({ everyMinutes }: SavedHunt): Cell =>
  text(everyMinutes === null ? null : scheduleLabel(everyMinutes));
const region = (hunt: SavedHunt): Cell => text(hunt.region ? REGION_LABELS[hunt.region] : 'Global');
/** Before its first run a hunt has not found nothing: it has not looked. */
const found = (hunt: SavedHunt, figure: 'assets' | 'intelligence'): Cell =>
  quantity(hunt.lastRunAt ? hunt[figure] : null);

export function checkedSentence(checked: ResponseOf<typeof api.savedHunts.check>): string {
  const { hunt, events, alerts } = checked;
  return `${hunt.name}: ${pluralise(events, 'new event')}, ${pluralise(alerts, 'alert')}`;
}

const checkSavedHunt: RowAction<SavedHunt> = {
  label: 'Check now',
  short: 'Check',
  key: 'c',
  endpoint: api.savedHunts.check,
  applies: stands,
  async run(client, { id }) {
    const checked = await client.call(api.savedHunts.check, { params: { id } });
    if (checked.hunt.error) throw new Error(checked.hunt.error);
    return checkedSentence(checked);
  },
};

function pausing(paused: boolean): RowAction<SavedHunt> {
  return {
    label: paused ? 'Pause' : 'Resume',
    key: 'p',
    endpoint: api.savedHunts.update,
    applies: (hunt) => stands(hunt) && hunt.paused !== paused,
    async run(client, { id, name }) {
      await client.call(api.savedHunts.update, { params: { id }, body: { paused } });
      return `${paused ? 'Paused' : 'Resumed'} ${name}`;
    },
  };
}

export const deleteSavedHunt: RowAction<SavedHunt> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.savedHunts.remove,
  confirm: (hunt) =>
    `Delete "${hunt.name}"? Its query is lost${stands(hunt) ? ', and it opens no more alerts' : ''}.`,
  async run(client, { id, name }) {
    await client.call(api.savedHunts.remove, { params: { id } });
    return `Deleted ${name}`;
  },
};

const STATUS: Column<SavedHunt> = {
  title: 'Status',
  cell: ({ status }) => badge(STATUSES[status]),
  sort: 'status',
};
const LAST_RUN: Column<SavedHunt> = {
  title: 'Last run',
  cell: ({ lastRunAt }) => ago(lastRunAt),
  sort: 'lastRunAt',
  priority: 'low',
};

export const savedHuntsView = defineView({
  title: 'Saved Hunts',
  endpoint: api.savedHunts.list,
  id: (hunt) => hunt.id,
  empty: {
    title: 'No saved hunts yet',
    hint: 'Save a hunt to come back to it, or give it a schedule to have it open alerts.',
    command: "parapet saved-hunt add Errors 'http.response.status_code >= 500'",
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name' },
    { title: 'Query', cell: ({ query }) => code(query), priority: 'main' },
    STATUS,
    { title: 'Schedule', cell: schedule, sort: 'everyMinutes', priority: 'low' },
    LAST_RUN,
  ],
  actions: [checkSavedHunt, pausing(true), pausing(false), deleteSavedHunt],
});

export const surveillanceView = defineView({
  ...savedHuntsView,
  title: 'Surveillance Ops',
  only: 'everyMinutes:*',
  empty: {
    title: 'No standing hunts yet',
    hint: 'A standing hunt searches new events on a schedule, and opens alerts.',
    command: "parapet saved-hunt add Lockpick 'event.outcome:failure | top source.ip' --every 5",
  },
  columns: [
    { title: 'Codename', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Region', cell: region, sort: 'region' },
    STATUS,
    { title: 'Assets', cell: (hunt) => found(hunt, 'assets'), sort: 'assets' },
    { title: 'Intelligence', cell: (hunt) => found(hunt, 'intelligence'), sort: 'intelligence' },
    { title: 'Priority', cell: ({ severity }) => badge(severityBadge(severity)), sort: 'severity' },
    LAST_RUN,
  ],
});

export function savedHuntFacts(hunt: SavedHunt): Record<string, Cell> {
  return {
    Query: code(hunt.query),
    Status: STATUS.cell(hunt),
    ...(hunt.error && { Failure: text(hunt.error) }),
    'Opens with': text(hunt.since ? `Events since ${hunt.since}` : 'Events of all time'),
    Classification: text(hunt.classification.replace('_', ' ')),
    ...(stands(hunt) && {
      Schedule: schedule(hunt),
      Threshold: quantity(hunt.threshold),
      Priority: badge(severityBadge(hunt.severity)),
      Region: region(hunt),
      'Events found': found(hunt, 'intelligence'),
      'Hosts with events': found(hunt, 'assets'),
      'Last run': ago(hunt.lastRunAt),
      'Next run': ago(hunt.nextRunAt),
    }),
    'Saved by': text(hunt.createdBy),
  };
}
