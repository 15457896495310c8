import {
  badge,
  quantity,
  runSmoke,
  text,
  UnreachableError,
  type ApiClient,
  type Column,
} from '@parapet/api-client';
import { api, formatDuration, pluralise, SECOND, type SelfCheck } from '@parapet/core';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Context } from '../context';
import { CommandError, EXIT } from '../exit';
import { statusOf } from '../failure';
import { junitReport } from './junit';
import { waitUntilReady } from './wait';

const DIAGNOSIS_TIMEOUT_MS = 5 * SECOND;

const COLUMNS: Column<SelfCheck>[] = [
  {
    title: 'Result',
    cell: ({ ok }) => badge({ label: ok ? 'PASS' : 'FAIL', tone: ok ? 'good' : 'critical' }),
  },
  { title: 'Check', cell: ({ name }) => text(name) },
  { title: 'Time', cell: ({ ms }) => quantity(ms, formatDuration) },
  { title: 'Detail', cell: ({ detail }) => text(detail), priority: 'main' },
];

/** A script acts differently on a server that is absent or refuses it, so those get their own status. */
async function requireAccess(client: ApiClient): Promise<void> {
  const signal = AbortSignal.timeout(DIAGNOSIS_TIMEOUT_MS);
  try {
    await client.call(api.session.get, { signal });
  } catch (error) {
    if (signal.aborted) throw new UnreachableError(client.server, new Error('no answer in time'));
    if (statusOf(error) !== EXIT.failed) throw error;
  }
}

export async function smoke(
  { client, output }: Context,
  input: { junit?: string; wait?: number },
): Promise<void> {
  if (input.junit) await mkdir(dirname(input.junit), { recursive: true });
  if (input.wait) {
    output.note(`Waiting up to ${input.wait} s for ${client.server}`);
    const isReady = await waitUntilReady(client, input.wait);
    if (!isReady) output.warn(`The server was not ready within ${input.wait} s`);
  }
  const result = await runSmoke(client, ({ name }) => output.progress(`Checked ${name}`));
  const { checks } = result;
  output.table(COLUMNS, checks, result);
  if (input.junit) await writeFile(input.junit, junitReport(checks));
  if (result.ok) {
    output.done(`All ${pluralise(checks.length, 'check')} passed`);
    return;
  }
  await requireAccess(client);
  const failures = checks.filter(({ ok }) => !ok).map(({ name, detail }) => `${name}: ${detail}`);
  throw new CommandError(failures, EXIT.failed);
}
