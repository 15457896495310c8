import type { PseudoTerminal } from '@parapet/testkit/terminal';
import { percentile, type Benchmark, type Comparison } from '../benchmark';
import { cpuSecondsOf } from '../process-tree';
import { drawn, onStage } from './stage';

const RUNS = 11;

interface Moment {
  wall: number;
  cpu: number;
}

async function start(open: () => PseudoTerminal, ...frames: RegExp[]): Promise<Moment[]> {
  const started = performance.now();
  const terminal = open();
  const moments: Moment[] = [];
  for (const frame of frames) {
    await drawn(terminal, frame);
    moments.push({ wall: performance.now() - started, cpu: cpuSecondsOf(terminal.pid) * 1000 });
  }
  await terminal.close();
  return moments;
}

const median = (runs: Moment[][], frame: number, clock: keyof Moment): number =>
  percentile(
    runs.map((moments) => moments[frame]?.[clock] ?? NaN),
    50,
  );

export const firstFrame: Benchmark = {
  name: 'first-frame',
  title: `starting the terminal console, median of ${RUNS}`,
  run: () =>
    onStage(async (stage) => {
      const ours: Moment[][] = [];
      const bare: Moment[][] = [];
      for (let run = 0; run < RUNS; run++) {
        ours.push(await start(() => stage.console('dashboard'), /Newest alerts/, /Row \d/));
        bare.push(await start(() => stage.bareInk('hello'), /Hello/));
      }
      const compare = (label: string, frame: number, clock: keyof Moment): Comparison => ({
        ours: { label, value: median(ours, frame, clock) },
        peer: { label: 'a bare Ink program', value: median(bare, 0, clock) },
        unit: 'ms',
      });
      return [
        { ...compare("the dashboard's first frame", 0, 'wall'), target: 3 },
        compare('its CPU time', 0, 'cpu'),
        compare('with its alerts loaded', 1, 'wall'),
      ];
    }),
};
