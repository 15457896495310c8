import { messageOf } from '@parapet/core';
import { DamagedFile } from '@parapet/engines';
import { MAX_UNHANDLED_UPDATES, type FromWorker, type Task, type ToWorker } from './task';

/** The worker's side of the pool: runs the tasks that it is sent, one at a time. */
export function serveTasks(tasks: readonly Task<unknown, unknown, unknown>[]): void {
  let unhandled = 0;
  let onHandled = (): void => {};

  function send(message: FromWorker): void {
    process.send?.(message);
  }

  async function untilUnhandledAtMost(most: number): Promise<void> {
    while (unhandled > most) await new Promise<void>((resolve) => (onHandled = resolve));
  }

  async function report(update: unknown): Promise<void> {
    await untilUnhandledAtMost(MAX_UNHANDLED_UPDATES - 1);
    unhandled += 1;
    send({ type: 'update', update });
  }

  async function run(name: string, input: unknown): Promise<void> {
    try {
      const task = tasks.find((candidate) => candidate.name === name);
      if (!task) throw new Error(`The task "${name}" is not listed in worker.ts.`);
      const result = await task.run(input, report);
      await untilUnhandledAtMost(0);
      send({ type: 'done', result });
    } catch (error) {
      await untilUnhandledAtMost(0);
      send({
        type: 'failed',
        message: messageOf(error),
        damagedFile: error instanceof DamagedFile,
      });
    }
  }

  process.on('message', (message: ToWorker) => {
    if (message.type === 'run') return void run(message.task, message.input);
    unhandled -= 1;
    onHandled();
  });
  // A server that was killed cannot end its workers.
  process.on('disconnect', () => process.exit());
  // On Windows Ctrl-C reaches workers too, but it is for the server to say what stops.
  process.on('SIGINT', () => {});
}
