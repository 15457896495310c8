import { fileURLToPath } from 'node:url';
import { formatDuration, SECOND } from '@parapet/core';
import { WorkerProcess, type Task } from '@parapet/server/workers';
import { prepareTask, type Sought } from './scanner-tasks';

/** Time for a task that has its own limit to end the program that it started. */
const GRACE = SECOND;

export const tookTooLong = (timeLimit: number): string =>
  `It took longer than the limit of ${formatDuration(timeLimit)}`;

/** Runs one task at a time in a child process, and starts another after one has failed. */
export class ScannerProcess {
  private worker?: WorkerProcess;
  private readonly stopping = new AbortController();
  /** For other programs that must not outlive the command. */
  readonly stopped = this.stopping.signal;
  // A child that is stuck in a scan would not notice that it was left behind.
  private readonly endNow = (): void => {
    this.stopping.abort();
    void this.worker?.end();
  };
  private readonly endAndStop = (signal: NodeJS.Signals): void => {
    this.endNow();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };

  constructor(private readonly sought: () => Sought) {
    process
      .once('exit', this.endNow)
      .once('SIGINT', this.endAndStop)
      .once('SIGTERM', this.endAndStop);
  }

  async run<Input, Result>(
    task: Task<Input, Result>,
    input: Input,
    timeLimit: number,
  ): Promise<Result> {
    const worker = await this.prepared();
    const started = Date.now();
    try {
      const signal = AbortSignal.timeout(timeLimit + GRACE);
      return (await worker.run(task.name, input, () => {}, signal)) as Result;
    } catch (error) {
      if (Date.now() - started < timeLimit) throw error;
      throw new Error(tookTooLong(timeLimit), { cause: error });
    }
  }

  async close(): Promise<void> {
    process.off('exit', this.endNow).off('SIGINT', this.endAndStop).off('SIGTERM', this.endAndStop);
    await this.worker?.end();
  }

  private async prepared(): Promise<WorkerProcess> {
    if (this.worker?.alive) return this.worker;
    const sought = this.sought();
    this.worker = new WorkerProcess(fileURLToPath(new URL('scanner.js', import.meta.url)));
    await this.worker.run(prepareTask.name, sought, () => {}, new AbortController().signal);
    return this.worker;
  }
}
