import { formatCount } from '@parapet/core';
import type { PseudoTerminal } from '@parapet/testkit/terminal';
import { setTimeout as sleep } from 'node:timers/promises';
import { millisecondsOf, percentile, type Benchmark, type Comparison } from '../benchmark';
import { cpuSecondsOf } from '../process-tree';
import { ROWS } from './busy-server';
import { answered, drawn, onStage } from './stage';

const PRESSES = 150;
/** These take the selection to the foot of the window, so that each timed press scrolls it. */
const WARM_UP = 30;
/** Longer than Ink's own wait between frames, which would otherwise count against the peer. */
const PAUSE_MS = 50;

const rowOf = (terminal: PseudoTerminal): number =>
  Number(/([\d,]+) of 100,?000/.exec(terminal.screen())?.[1]?.replaceAll(',', ''));

async function scroll(
  terminal: PseudoTerminal,
  key: 'j' | 'k',
): Promise<{ wall: number; cpu: number }> {
  const times: number[] = [];
  let cpuBefore = 0;
  for (let press = -WARM_UP; press < PRESSES; press++) {
    if (press === 0) cpuBefore = cpuSecondsOf(terminal.pid);
    const next = formatCount(rowOf(terminal) + (key === 'j' ? 1 : -1));
    times.push(await millisecondsOf(() => answered(terminal, key, new RegExp(`\\b${next} of `))));
    await sleep(PAUSE_MS);
  }
  const cpu = ((cpuSecondsOf(terminal.pid) - cpuBefore) * 1000) / PRESSES;
  return { wall: percentile(times.slice(WARM_UP), 50), cpu };
}

export const keyPress: Benchmark = {
  name: 'key-press',
  title: `scrolling ${formatCount(ROWS)} rows at 80×24, median of ${PRESSES} presses`,
  run: () =>
    onStage(async (stage) => {
      const list = stage.bareInk('list');
      const queue = stage.console('alerts');
      await Promise.all([drawn(list, /1 of /), drawn(queue, /1 of .*live|live.*1 of /s)]);
      const bare = await scroll(list, 'j');
      const atTop = await scroll(queue, 'j');
      while (rowOf(queue) !== ROWS) {
        queue.press('G');
        await sleep(PAUSE_MS);
      }
      const atEnd = await scroll(queue, 'k');
      const compare = (label: string, value: number, peer: number): Comparison => ({
        ours: { label, value },
        peer: { label: 'a bare Ink list', value: peer },
        unit: 'ms',
      });
      return [
        { ...compare('near the top', atTop.wall, bare.wall), target: 2 },
        compare('its CPU time', atTop.cpu, bare.cpu),
        { ...compare('at the end, with every row loaded', atEnd.wall, bare.wall), target: 2 },
        compare('its CPU time', atEnd.cpu, bare.cpu),
      ];
    }),
};
