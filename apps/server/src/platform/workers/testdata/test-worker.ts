import { serveTasks } from '../serve-tasks';
import { defineTask } from '../task';

serveTasks([
  defineTask<number, number, number>('count', async (upTo, report) => {
    for (let step = 1; step <= upTo; step++) await report(step);
    return process.pid;
  }),
  defineTask<null, never, number>('spin', async (_, report) => {
    await report(process.pid);
    for (;;);
  }),
  defineTask('hoard', () => {
    for (const kept: number[][] = []; ; ) kept.push(Array<number>(1e6).fill(0.5));
  }),
]);
