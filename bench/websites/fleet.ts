import { setTimeout as sleep } from 'node:timers/promises';
import { api, MIN_CHECK_INTERVAL, SECOND } from '@parapet/core';
import { startProgram, type RunningProgram } from '@parapet/testkit/program';
import type { Scheme, Targets } from './targets';

export const ROUND = MIN_CHECK_INTERVAL * SECOND;

export const pathOf = (index: number): string => `/site/${index}`;

/** A server whose sites all fell due at one moment, and have each had their first check. */
export async function startFleet(
  targets: Targets,
  schemes: readonly Scheme[],
  env: Record<string, string> = {},
): Promise<RunningProgram> {
  const program = await startProgram({
    env: { NODE_EXTRA_CA_CERTS: targets.authorityFile, ...env },
  });
  const { client } = program;
  for (const [index, scheme] of schemes.entries()) {
    const url = targets.urlOf(scheme, pathOf(index));
    const settings = {
      checkInterval: MIN_CHECK_INTERVAL,
      monitoringEnabled: false,
      tags: [scheme],
    };
    await client.call(api.websites.create, { body: { name: `Site ${index}`, url, ...settings } });
  }
  await client.call(api.websites.bulk, { body: { action: 'resume', q: '*' } });
  while ((await client.call(api.websites.summary)).states.unknown > 0) await sleep(SECOND);
  return program;
}

/** A benchmark of failing checks would measure something else. */
export async function ensureAllUp({ client }: RunningProgram): Promise<void> {
  const [failed] = await client.call(api.monitoringLogs.list, { query: { q: 'status:critical' } });
  if (failed) throw new Error(`A check failed: ${failed.errorMessage}`);
}
