import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { formatBytes, type FoundValue } from '@parapet/core';
import { build } from 'rolldown';
import { costOf, withinBudget, type Benchmark, type Comparison } from '../benchmark';
import { indicators } from '../indicators';
import { writeDump, type Planted } from './made-dump';

const DUMP_BYTES = Number(process.env.PARAPET_BENCH_DUMP_MB ?? 4096) * 2 ** 20;
const ENCODING_FLAGS = { ascii: 's', 'utf-16': 'l' };

async function outputOf(program: string, ...args: string[]): Promise<string> {
  const options = { maxBuffer: 2 ** 28, env: { ...process.env, LC_ALL: 'C' } };
  return (await promisify(execFile)(program, args, options)).stdout;
}

function ensureAllFound(by: string, planted: Planted[], has: (one: Planted) => boolean): void {
  const missed = planted.find((one) => !has(one));
  if (missed) throw new Error(`${by} missed ${missed.value} in ${missed.encoding}`);
}

async function compare(folder: string): Promise<Comparison[]> {
  const [dump, list, scanner] = ['dump.raw', 'list.txt', 'scan.mjs'].map((name) =>
    join(folder, name),
  ) as [string, string, string];
  // grep knows no networks.
  const listed = indicators(100_100)
    .filter((value) => !value.endsWith('/24'))
    .slice(0, 100_000);
  await writeFile(list, listed.map((value) => `${value}\n`).join(''));
  const planted = await writeDump(dump, DUMP_BYTES, listed);
  await build({
    input: 'bench/dumps/scan-one.ts',
    platform: 'node',
    output: { file: scanner, codeSplitting: false },
  });

  let said = '';
  const ours = await costOf(async () => {
    said = await outputOf(process.execPath, scanner, dump, list);
  });
  const { values, megabytes } = JSON.parse(said) as { values: FoundValue[]; megabytes: number };
  const found = new Set(values.map(({ value, encoding }) => `${encoding} ${value}`));
  ensureAllFound('Parapet', planted, ({ value, encoding }) => found.has(`${encoding} ${value}`));

  const lines = new Map<string, string>();
  const pipeline = 'strings -a -t d -e "$1" "$2" | grep -F -f "$3"';
  const peer = await costOf(() =>
    Promise.all(
      Object.entries(ENCODING_FLAGS).map(async ([encoding, flag]) =>
        lines.set(encoding, await outputOf('sh', '-c', pipeline, 'sh', flag, dump, list)),
      ),
    ),
  );
  ensureAllFound('grep', planted, ({ value, encoding }) => !!lines.get(encoding)?.includes(value));

  const label = 'strings | grep -F';
  return [
    {
      ours: { label: 'elapsed', value: ours.wall },
      peer: { label, value: peer.wall },
      unit: 's',
      target: 0.5,
    },
    { ours: { label: 'CPU', value: ours.cpu }, peer: { label, value: peer.cpu }, unit: 's' },
    withinBudget({ label: 'memory, at its peak', value: megabytes }, 500, 'MB'),
  ];
}

/**
 * Parapet's side is the scan that the worker runs: starting, loading the list, both encodings, and
 * also the SHA-256, the system and the executables. It has no upload and no YARA. The peer's two
 * pipelines run side by side, in the C locale and minding case, which is their quickest. Both read a
 * dump that was just written, and both must find all that was planted.
 */
export const dumps: Benchmark = {
  name: 'dumps',
  title: `100,000 indicators in a made dump of ${formatBytes(DUMP_BYTES)}, with its hash but no upload or YARA`,
  async run() {
    const folder = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
    try {
      return await compare(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },
};
