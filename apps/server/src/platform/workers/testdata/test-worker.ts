import { appendFileSync } from 'node:fs';
import { defineLimitedTask } from '../memory-limit';
import { serveTasks } from '../serve-tasks';
import { defineTask } from '../task';

serveTasks([
  defineTask<number, number, number>('count', async (upTo, report) => {
    for (let step = 1; step <= upTo; step++) await report(step);
    return process.pid;
  }),
  defineTask<string, void, null>('tally', async (file, report) => {
    for (let step = 0; step < 50; step++) {
      appendFileSync(file, '.');
      await report(null);
    }
  }),
  defineTask<null, never, number>('spin', async (_, report) => {
    await report(process.pid);
    for (;;);
  }),
  defineTask('hoard', () => {
    for (const kept: number[][] = []; ; ) kept.push(Array<number>(1e6).fill(0.5));
  }),
  defineLimitedTask(
    'hoard-buffers',
    async () => {
      const kept = Buffer.alloc(100e6, 1);
      for (;;) kept.fill(2, 0, 1);
    },
    100,
  ),
]);
