import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Import } from '@parapet/core';
import { jsonLogLines, writeLog } from '@parapet/testkit/log-generators';
import type { RunningProgram } from '@parapet/testkit/program';

export const LISTED_AND_SEEN = Array.from({ length: 50 }, (_, host) => `203.0.113.${host + 1}`);

/** Through the built command line. */
export async function importByCli(
  program: RunningProgram,
  file: string,
): Promise<Import | undefined> {
  const { status, stdout, stderr } = await program.cli(['import', file, '--json']);
  if (status !== 0) throw new Error(`The import failed: ${stderr}`);
  return (JSON.parse(stdout) as Import[])[0];
}

/** Lends a folder with a log in it, one line in a thousand from a listed address. */
export async function withLog<T>(
  count: number,
  work: (log: string, folder: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
  try {
    const log = join(folder, 'app.jsonl');
    await writeLog(
      log,
      jsonLogLines({ count, planted: { addresses: LISTED_AND_SEEN, every: 1000 } }),
    );
    return await work(log, folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
