import { execFileSync } from 'node:child_process';
import { PROGRAM } from '@parapet/testkit/program';
import { millisecondsOf, percentile, type Benchmark } from './benchmark';

const RUNS = 21;

const timeNode = (...args: string[]): Promise<number> =>
  millisecondsOf(() => execFileSync(process.execPath, args));

export const helpStart: Benchmark = {
  name: 'help',
  title: `starting the command line, median of ${RUNS}`,
  async run() {
    const help: number[] = [];
    const bare: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      help.push(await timeNode(PROGRAM, '--help'));
      bare.push(await timeNode('-e', '0'));
    }
    const ours = { label: 'parapet --help', value: percentile(help, 50) };
    const peer = { label: 'node -e 0', value: percentile(bare, 50) };
    return [{ ours, peer, unit: 'ms', target: 2.5 }];
  },
};
