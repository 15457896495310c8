import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { parseYara, sweepYara, typeOfFile } from '@parapet/engines';
import { runCli } from '@parapet/testkit/program';
import { programRules, systemPrograms } from '@parapet/testkit/yara-rules';
import { millisecondsOf, percentile, type Benchmark, type Comparison } from './benchmark';

const RULES = 300;
const SMALL_PROGRAM_BYTES = 5_000_000;
const ROUNDS = 3;

interface Scanned {
  findings: { rule: string; count: number }[];
}

/** Without archives, in which Parapet finds more than yara does. */
async function folderOfPrograms(parent: string, maxBytes: number): Promise<string> {
  const folder = await mkdtemp(join(parent, 'programs-'));
  for (const path of systemPrograms(maxBytes))
    if (['elf', 'script'].includes(typeOfFile(path)))
      await symlink(path, join(folder, basename(path)));
  return folder;
}

/** A line for each match: the rule and the path. */
async function yaraAlone(source: string, folder: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)('yara', ['-w', source, folder], { maxBuffer: 1e8 });
  return stdout.trim().split('\n').sort();
}

/** The whole command as a user runs it, from the start of Node to its answer. */
async function compareCommand(source: string, folder: string, what: string): Promise<Comparison> {
  const times = { alone: [] as number[], ours: [] as number[] };
  for (let round = 0; round < ROUNDS; round += 1) {
    let [expected, answer] = [[] as string[], ''];
    const args = ['scan', folder, '--rules', source, '--json'];
    times.alone.push(
      await millisecondsOf(async () => (expected = await yaraAlone(source, folder))),
    );
    times.ours.push(await millisecondsOf(async () => (answer = (await runCli(args)).stdout)));
    const { findings } = JSON.parse(answer) as Scanned;
    const found = findings.flatMap(({ rule, count }) => Array<string>(count).fill(rule));
    if (found.sort().join() !== expected.map((line) => line.split(' ')[0]).join())
      throw new Error("The scan's matches differ from yara's");
  }
  const label = `parapet scan with yara, ${(await readdir(folder)).length} ${what}`;
  return {
    ours: { label, value: percentile(times.ours, 50) / 1000 },
    peer: { label: 'yara alone', value: percentile(times.alone, 50) / 1000 },
    unit: 's',
  };
}

async function compareBuiltIn(text: string, source: string, folder: string): Promise<Comparison> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  let [expected, found] = [[] as string[], [] as string[]];
  const alone = await millisecondsOf(async () => (expected = await yaraAlone(source, folder)));
  const ours = await millisecondsOf(async () => {
    const { matches } = await sweepYara(parseYara(text).rules, paths, { program: null });
    found = [...matches].flatMap(([path, all]) => all.map(({ rule }) => `${rule} ${path}`));
  });
  if (found.sort().join() !== expected.join())
    throw new Error("The built-in engine's matches differ from yara's");
  const label = `built in, the same ${expected.length} matches in ${paths.length} small programs`;
  return {
    ours: { label, value: ours / 1000 },
    peer: { label: 'yara alone', value: alone / 1000 },
    unit: 's',
  };
}

async function compare(folder: string): Promise<Comparison[]> {
  const [text, source] = [programRules(RULES), join(folder, 'rules.yar')];
  await writeFile(source, text);
  const all = await folderOfPrograms(folder, Infinity);
  const small = await folderOfPrograms(folder, SMALL_PROGRAM_BYTES);
  return [
    { ...(await compareCommand(source, all, 'programs')), target: 1.3 },
    // Here the start of the command is much of its time.
    await compareCommand(source, small, 'small programs'),
    await compareBuiltIn(text, source, small),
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
