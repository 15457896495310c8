import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SECOND } from '@parapet/core';
import { IndicatorMatcher } from '@parapet/engines';
import { writeLog } from '@parapet/testkit/log-generators';
import { startProgram, type RunningProgram } from '@parapet/testkit/program';
import { ENTRIES } from '../apps/server/src/platform/config/data-folder';
import { DuckDatabase } from '../apps/server/src/platform/event-store/duckdb/connection';
import { DuckEventStore } from '../apps/server/src/platform/event-store/duckdb/duckdb-event-store';
import {
  millisecondsOf,
  percentile,
  withinBudget,
  type Benchmark,
  type Comparison,
} from './benchmark';
import { importByCli, LISTED_AND_SEEN, withLog } from './importing';
import { peakMegabytesOf } from './process-tree';

const ROUNDS = 3;
let imports = 0;

/** Addresses, domains, URLs and digests in equal parts, a network in each thousand, and those that the log holds. */
export function indicators(count: number): string[] {
  const address = (index: number): string =>
    `10.${(index >> 16) & 255}.${(index >> 8) & 255}.${index & 255}`;
  const makers = [
    address,
    (index: number) => `host-${index}.bad.example`,
    (index: number) => `https://drop-${index % 977}.example/files/${index}`,
    (index: number) => createHash('sha256').update(String(index)).digest('hex'),
  ];
  const made = Array.from({ length: count - LISTED_AND_SEEN.length }, (_, index) =>
    index % 1000 === 0
      ? `100.${64 + (index >> 16)}.${(index >> 8) & 255}.0/24`
      : (makers[index % makers.length]?.(index) ?? ''),
  );
  return [...LISTED_AND_SEEN, ...made];
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  return (await millisecondsOf(work)) / SECOND;
}

async function medianSeconds(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(await secondsOf(work));
  return percentile(times, 50);
}

async function importExpecting(
  program: RunningProgram,
  file: string,
  alerts: number,
): Promise<void> {
  const done = await importByCli(program, file);
  if (done?.alerts !== alerts)
    throw new Error(`${file} gave ${done?.alerts} alerts, not ${alerts}`);
}

/** Imports the log under a new first line, so that it counts as new however often it comes. */
async function importAnew(program: RunningProgram, log: string, alerts: number): Promise<number> {
  const file = await open(log, 'r+');
  await file.write(String(2000 + imports++), '{"timestamp":"'.length);
  await file.close();
  return secondsOf(() => importExpecting(program, log, alerts));
}

export const manyIndicators: Benchmark = {
  name: 'indicators',
  title:
    'importing a million log lines with a million indicators loaded and with none, median of 3',
  run: () =>
    withLog(1_000_000, async (log, folder) => {
      const list = join(folder, 'million.txt');
      await writeLog(list, indicators(1_000_000));
      const [bare, loaded] = [await startProgram(), await startProgram()];
      try {
        const loading = await secondsOf(() => importExpecting(loaded, list, 0));
        const growth = peakMegabytesOf(loaded.pid) - peakMegabytesOf(bare.pid);
        const [without, withThem]: [number[], number[]] = [[], []];
        while (without.length < ROUNDS) {
          without.push(await importAnew(bare, log, 0));
          withThem.push(await importAnew(loaded, log, LISTED_AND_SEEN.length));
        }
        const peer = { label: 'with none', value: percentile(without, 50) };
        return [
          {
            ours: { label: 'elapsed', value: percentile(withThem, 50) },
            peer,
            unit: 's',
            target: 1 / 0.8,
          },
          withinBudget({ label: "the server's growth, at its peak", value: growth }, 300, 'MB'),
          {
            ours: { label: 'loading them', value: loading },
            peer: { ...peer, label: 'the log' },
            unit: 's',
          },
        ];
      } finally {
        await Promise.all([bare.stop(), loaded.stop()]);
      }
    }),
};

// What an analyst would write: it knows no networks or parent domains, and keeps no evidence.
const JOIN = `
  SELECT value, count(*), min("@timestamp"), max("@timestamp")
  FROM (
    SELECT "source.ip" AS value, "@timestamp" FROM events
    UNION ALL SELECT "destination.ip", "@timestamp" FROM events
    UNION ALL SELECT unnest(observables), "@timestamp" FROM events
  ) JOIN (SELECT unnest(string_split($listed, ' ')) AS value) USING (value)
  GROUP BY value`;

/** The server's own matching beside the join, on the store of a server that has stopped. */
async function besideJoin(dataDir: string, values: string[]): Promise<Comparison> {
  const database = await DuckDatabase.open(join(dataDir, ENTRIES.events), dataDir);
  const store = new DuckEventStore(database);
  const ensureAllFound = (found: unknown[]): void => {
    if (found.length !== LISTED_AND_SEEN.length)
      throw new Error(`${found.length} indicators were found`);
  };
  try {
    const batches = (
      await database.all<{ batch: string }>('SELECT DISTINCT batch FROM event_hours')
    ).map(({ batch }) => batch);
    const joined = await medianSeconds(() =>
      database.all(JOIN, { listed: values.join(' ') }).then(ensureAllFound),
    );
    const matched = await medianSeconds(async () => {
      const matcher = new IndicatorMatcher();
      for (const value of values) matcher.add(value, 1);
      ensureAllFound(await store.sightings(batches, (observable) => matcher.match(observable)));
    });
    return {
      ours: { label: 'matching, with evidence', value: matched },
      peer: { label: 'join', value: joined },
      unit: 's',
      target: 2,
    };
  } finally {
    await store.close();
  }
}

export const pastMatching: Benchmark = {
  name: 'matching',
  title: '100,000 new indicators against ten million stored events (needs 7 GB of disk)',
  run: () =>
    withLog(10_000_000, async (log, folder) => {
      const [list, values] = [join(folder, 'new.txt'), indicators(100_000)];
      await writeLog(list, values);
      const program = await startProgram();
      try {
        await importExpecting(program, log, 0);
        const whole = await secondsOf(() => importExpecting(program, list, LISTED_AND_SEEN.length));
        await program.kill('SIGTERM');
        const grep = await secondsOf(() =>
          promisify(execFile)('grep', ['-c', '-F', '-f', list, log], {
            env: { ...process.env, LC_ALL: 'C' },
          }),
        );
        return [
          await besideJoin(program.dataDir, values),
          {
            ours: { label: 'importing the list, up to its alerts', value: whole },
            peer: { label: 'grep -F -f', value: grep },
            unit: 's',
            target: 1,
          },
        ];
      } finally {
        await program.stop();
      }
    }),
};
