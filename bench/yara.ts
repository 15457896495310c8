import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parseYara, sweepYara, type YaraSweep } from '@parapet/engines';
import { programRules, systemPrograms } from '@parapet/testkit/yara-rules';
import { millisecondsOf, percentile, type Benchmark, type Comparison } from './benchmark';

const RULES = 300;
const MAX_PROGRAM_BYTES = 5_000_000;
const ROUNDS = 3;

const pairsOf = ({ matches }: YaraSweep): string[] =>
  [...matches].flatMap(([path, found]) => found.map(({ rule }) => `${rule} ${path}`));

async function compare(folder: string): Promise<Comparison[]> {
  const [text, paths] = [programRules(RULES), systemPrograms(MAX_PROGRAM_BYTES)];
  const [source, list] = [join(folder, 'rules.yar'), join(folder, 'list')];
  await writeFile(source, text);
  await writeFile(list, `${paths.join('\n')}\n`);
  const { rules } = parseYara(text);

  let expected: string[] = [];
  async function alone(): Promise<void> {
    const args = ['-w', '--scan-list', source, list];
    const { stdout } = await promisify(execFile)('yara', args, { maxBuffer: 1e8 });
    expected = stdout.trim().split('\n').sort();
  }
  async function sweep(program: string | null): Promise<void> {
    const result = await sweepYara(rules, paths, { program });
    if (result.engine !== (program ?? 'built-in')) throw new Error('yara refused the rules');
    if (pairsOf(result).sort().join() !== expected.join())
      throw new Error(`The sweep by ${result.engine} differs from yara's`);
  }

  const times = { alone: [] as number[], native: [] as number[] };
  for (let round = 0; round < ROUNDS; round += 1) {
    times.alone.push(await millisecondsOf(alone));
    times.native.push(await millisecondsOf(() => sweep('yara')));
  }
  const peer = { label: 'yara alone', value: percentile(times.alone, 50) / 1000 };
  const same = `the same ${expected.length} matches in ${paths.length} programs`;
  const builtIn = (await millisecondsOf(() => sweep(null))) / 1000;
  const native = percentile(times.native, 50) / 1000;
  return [
    { ours: { label: `built in, ${same}`, value: builtIn }, peer, unit: 's' },
    {
      ours: { label: 'a sweep by yara, with offsets', value: native },
      peer,
      unit: 's',
      target: 1.3,
    },
  ];
}

export const yara: Benchmark = {
  name: 'yara',
  title: `${RULES} generated YARA rules over the programs in /usr/bin; needs Debian's yara`,
  async run() {
    const folder = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
    try {
      return await compare(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },
};
