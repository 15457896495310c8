import { api, type MalwareAnalysis, type Sandbox, type SandboxEnvironment } from '@parapet/core';
import { ago, badge, code, text, type Badge, type Cell } from './cell';
import { revealed } from './report-parts';
import { defineView, type RowAction } from './view';

const STATUS_BADGES: Record<SandboxEnvironment['status'], Badge> = {
  running: { label: 'Running', tone: 'good' },
  analyzing: { label: 'Analyzing', tone: 'info' },
  stopped: { label: 'Stopped', tone: 'neutral' },
  unknown: { label: 'Unknown', tone: 'neutral' },
  unreachable: { label: 'Unreachable', tone: 'critical' },
};

export const runsSamples = ({ sandboxId }: SandboxEnvironment): boolean => sandboxId !== null;

function isolationCell(environment: SandboxEnvironment): Cell {
  if (!runsSamples(environment)) return text('Runs nothing');
  if (environment.isolated === null) return text('Not stated');
  return text(environment.isolated ? 'Isolated' : 'Not isolated');
}

export const environmentFacts = (environment: SandboxEnvironment): Record<string, Cell> => ({
  Name: text(environment.name),
  Status: badge(STATUS_BADGES[environment.status]),
  Note: text(environment.note),
  System: text(environment.os),
  Architecture: text(environment.architecture),
  'Virtual machine': code(environment.virtualMachine),
  Isolation: isolationCell(environment),
  Capabilities: text(environment.capabilities.join(', ')),
  'Last used': ago(environment.lastUsed),
});

export const environmentsView = defineView({
  title: 'Environments',
  endpoint: api.sandboxEnvironments.list,
  id: (environment) => environment.id,
  empty: { title: 'No environments', hint: 'The machines of a CAPE server appear here.' },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name' },
    { title: 'Status', cell: ({ status }) => badge(STATUS_BADGES[status]), sort: 'status' },
    {
      title: 'Capabilities',
      cell: ({ status, note, capabilities }) =>
        text(status === 'unreachable' ? note : capabilities.join(', ') || note),
      priority: 'main',
      narrowest: 16,
    },
    {
      title: 'System',
      cell: ({ os, architecture }) => text([os, architecture].filter(Boolean).join(' ')),
      sort: 'os',
    },
    { title: 'Isolation', cell: isolationCell, priority: 'low' },
    { title: 'Last used', cell: (one) => ago(one.lastUsed), sort: 'lastUsed', priority: 'low' },
  ],
});

export const detonateIn = (environment: SandboxEnvironment): RowAction<MalwareAnalysis> => ({
  label: environment.name,
  key: 'b',
  endpoint: api.malwareAnalyses.detonate,
  async run(client, { id, fileName }) {
    const body = { environmentId: environment.id };
    await client.call(api.malwareAnalyses.detonate, { params: { id }, body });
    return `Sending ${revealed(fileName)} to ${environment.name}`;
  },
});

export const DETONATION_WARNING =
  'The file leaves Parapet and is run there. Unless that machine is isolated, its author may notice.';

function sandboxBadge({ lastError, lastAnswerAt }: Sandbox): Badge {
  if (lastError) return { label: 'Failing', tone: 'critical' };
  return lastAnswerAt
    ? { label: 'Answers', tone: 'good' }
    : { label: 'Not asked', tone: 'neutral' };
}

export const refreshSandbox: RowAction<Sandbox> = {
  label: 'Test',
  key: 't',
  endpoint: api.sandboxes.refresh,
  async run(client, { id }) {
    const { name, lastError } = await client.call(api.sandboxes.refresh, { params: { id } });
    if (lastError) throw new Error(lastError);
    return `${name} answers`;
  },
};

export const removeSandbox: RowAction<Sandbox> = {
  label: 'Remove',
  key: 'd',
  endpoint: api.sandboxes.remove,
  confirm: ({ name }) => `Remove ${name} and its machines? Its analyses stay.`,
  async run(client, { id, name }) {
    await client.call(api.sandboxes.remove, { params: { id } });
    return `Removed ${name}`;
  },
};

export const sandboxesView = defineView({
  title: 'CAPE servers',
  endpoint: api.sandboxes.list,
  id: (sandbox) => sandbox.id,
  empty: {
    title: 'No CAPE server',
    hint: 'Parapet never runs a sample. To see what one does, add a CAPE sandbox of your own.',
    command: 'parapet sandbox add lab https://cape.example.com --key -',
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name' },
    { title: 'Status', cell: (sandbox) => badge(sandboxBadge(sandbox)) },
    { title: 'URL', cell: ({ url }) => code(url), sort: 'url', narrowest: 20 },
    { title: 'Problem', cell: ({ lastError }) => text(lastError), priority: 'main', narrowest: 12 },
    { title: 'Token', cell: (one) => text(one.hasToken ? 'Stored' : 'None'), priority: 'low' },
    { title: 'Last answer', cell: ({ lastAnswerAt }) => ago(lastAnswerAt), priority: 'low' },
  ],
  actions: [refreshSandbox, removeSandbox],
});
