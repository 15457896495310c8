import {
  CRYPTO_COUNTERS,
  DASHBOARD_METRICS,
  MALWARE_COUNTERS,
  MEMORY_COUNTERS,
  quantity,
  text,
  type ApiClient,
  type Column,
  type Counter,
} from '@parapet/api-client';
import { api, formatCount, NO_VALUE } from '@parapet/core';
import type { Context } from '../context';
import type { AREAS } from './command';

type Figure = [label: string, value: string | number | null, note?: string];
type Reader = (client: ApiClient) => Promise<{ answer: unknown; figures: Figure[] }>;

const COLUMNS: Column<Figure>[] = [
  { title: 'Figure', cell: ([label]) => text(label) },
  {
    title: 'Value',
    cell: ([, value]) => (typeof value === 'number' ? quantity(value) : text(value)),
  },
  { title: 'Note', cell: ([, , note]) => text(note), priority: 'main' },
];

function counted<Summary>(
  counters: readonly Counter<Summary>[],
  answer: Summary,
): Awaited<ReturnType<Reader>> {
  const figures = counters.map((counter): Figure => {
    const { value, note } = counter.read(answer);
    return [counter.label, value === NO_VALUE ? null : value, note];
  });
  return { answer, figures };
}

const share = (label: string, { count, of }: { count: number; of: number }): Figure => [
  label,
  count,
  `Of ${formatCount(of)}`,
];

const READERS: Record<(typeof AREAS)[number] | 'dashboard', Reader> = {
  async dashboard(client) {
    const answer = await client.call(api.metrics.get);
    const figures = DASHBOARD_METRICS.map(({ name, label }): Figure => [
      label,
      answer[name],
      answer.unmeasured[name],
    ]);
    return { answer, figures };
  },
  async sites(client) {
    const answer = await client.call(api.websites.summary);
    const states = Object.entries(answer.states).map(([state, count]): Figure => [state, count]);
    return { answer, figures: [['all', answer.total], ...states] };
  },
  async network(client) {
    const answer = await client.call(api.network.summary);
    const figures: Figure[] = [
      ['Sessions', answer.sessions],
      ['Encrypted sessions', answer.encrypted],
      ['Packets', answer.packets],
      ['DNS queries', answer.lookups],
      ['Suspicious DNS queries', answer.suspiciousLookups],
      ['Active threats', answer.activeThreats],
      ['Blocked', answer.blocked],
    ];
    return { answer, figures };
  },
  samples: async (client) =>
    counted(MALWARE_COUNTERS, await client.call(api.malwareAnalyses.summary)),
  memory: async (client) => counted(MEMORY_COUNTERS, await client.call(api.memoryDumps.summary)),
  wallets: async (client) => counted(CRYPTO_COUNTERS, await client.call(api.cryptoWallets.summary)),
  async access(client) {
    const answer = await client.call(api.accessSummary.get);
    const figures: Figure[] = [
      ['Users', answer.users],
      ['Active sessions', answer.activeSessions],
      ['Successful logins', answer.successfulLogins],
      ['Failed logins', answer.failedLogins],
      share('MFA coverage', answer.mfaCoverage),
      share('Password compliance', answer.passwordCompliance),
      share('Session security', answer.sessionSecurity),
    ];
    return { answer, figures };
  },
};

export async function showStatus(
  { client, output }: Context,
  { area }: { area?: (typeof AREAS)[number] },
): Promise<void> {
  const { answer, figures } = await READERS[area ?? 'dashboard'](client);
  output.table(COLUMNS, figures, answer);
}
