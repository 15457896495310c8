import { SECOND } from '@parapet/core';
import type { PseudoTerminal } from '@parapet/testkit/terminal';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  millisecondsOf,
  percentile,
  withinBudget,
  type Benchmark,
  type Comparison,
} from '../benchmark';
import { cpuSecondsOf, megabytesOf } from '../process-tree';
import { answered, drawn, onStage } from './stage';

const PUSHES_A_SECOND = 1000;
const SPELL_SECONDS = Number(process.env.PARAPET_BENCH_SECONDS ?? 60);
const PRESSES = 40;
/** Out of step with the redrawing, so that presses meet every part of it. */
const PAUSE_MS = 230;

/** A spell with no key pressed. */
async function watch(
  terminal: PseudoTerminal,
): Promise<{ kilobytes: number; megabytes: number; load: number }> {
  const bytes = (): number => Buffer.byteLength(terminal.written());
  const before = { bytes: bytes(), cpu: cpuSecondsOf(terminal.pid) };
  const resident: number[] = [];
  for (let second = 0; second < SPELL_SECONDS; second++) {
    await sleep(SECOND);
    resident.push(megabytesOf(terminal.pid, 'VmRSS'));
  }
  return {
    kilobytes: (bytes() - before.bytes) / 1000 / SPELL_SECONDS,
    megabytes: percentile(resident, 50),
    load: (100 * (cpuSecondsOf(terminal.pid) - before.cpu)) / SPELL_SECONDS,
  };
}

async function helpTimes(terminal: PseudoTerminal): Promise<number[]> {
  const times: number[] = [];
  for (let press = 0; press < PRESSES; press++) {
    times.push(await millisecondsOf(() => answered(terminal, '?', /─ Keys/)));
    await answered(terminal, '\x1b', /Row \d/);
    await sleep(PAUSE_MS);
  }
  return times;
}

export const flood: Benchmark = {
  name: 'flood',
  title: `the terminal console under ${PUSHES_A_SECOND} pushes a second`,
  run: () =>
    onStage(async (stage): Promise<Comparison[]> => {
      const feed = stage.console('feed');
      await drawn(feed, /● live/);
      const stop = stage.server.flood(PUSHES_A_SECOND);
      try {
        await watch(feed);
        const early = await watch(feed);
        const answer = percentile(await helpTimes(feed), 95);
        await watch(feed);
        const late = await watch(feed);
        await feed.close();
        const large = stage.console('dashboard', { columns: 200, rows: 50 });
        await drawn(large, /● live/);
        const { kilobytes } = await watch(large);
        return [
          withinBudget({ label: 'a key is answered, p95', value: answer }, 100, 'ms'),
          withinBudget({ label: 'sent by the feed at 80×24', value: late.kilobytes }, 50, 'kB/s'),
          withinBudget({ label: 'by the dashboard at 200×50', value: kilobytes }, 50, 'kB/s'),
          {
            ours: { label: 'memory in the fourth spell', value: late.megabytes },
            peer: { label: 'in the second', value: early.megabytes },
            unit: 'MB',
            target: 1.05,
          },
          {
            ours: { label: 'CPU', value: late.load },
            peer: { label: 'one core', value: 100 },
            unit: '%',
          },
        ];
      } finally {
        stop();
      }
    }),
};
