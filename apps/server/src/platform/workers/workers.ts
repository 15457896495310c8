import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { formatDuration, HOUR, SECOND } from '@parapet/core';
import { Config } from '../config/config';
import { Slots } from './slots';
import type { Task } from './task';
import { WorkerProcess } from './worker-process';

const POOL_SIZE = 2;
const IDLE_FOR = 10 * SECOND;
const DEFAULT_TIME_LIMIT = 2 * HOUR;

export interface RunOptions<Update> {
  /** Ends the worker at once. */
  signal?: AbortSignal;
  /** Called for one update at a time; the task gets only a few ahead. Start no other task from here. */
  onUpdate?: (update: Update) => unknown;
  /** In milliseconds, from when the task gets its worker. */
  timeLimit?: number;
}

/** The one pool in which parsers and scanners run, so that the API stays quick meanwhile. */
@Injectable()
export class Workers implements OnModuleDestroy {
  private readonly slots = new Slots(POOL_SIZE);
  private readonly idle = new Map<WorkerProcess, NodeJS.Timeout>();
  private readonly stopping = new AbortController();

  constructor(private readonly config: Config) {}

  run<Input, Result, Update>(
    task: Task<Input, Result, Update>,
    input: Input,
    { signal, onUpdate, timeLimit = DEFAULT_TIME_LIMIT }: RunOptions<Update> = {},
  ): Promise<Result> {
    return this.slots.use(async () => {
      const late = new AbortController();
      const overdue = `The work took longer than its limit of ${formatDuration(timeLimit)}.`;
      const timer = setTimeout(() => late.abort(new Error(overdue)), timeLimit);
      const ends = AbortSignal.any([late.signal, this.stopping.signal, signal ?? late.signal]);
      const worker = this.take();
      try {
        const handle = (update: unknown): unknown => onUpdate?.(update as Update);
        return (await worker.run(task.name, input, handle, ends)) as Result;
      } finally {
        clearTimeout(timer);
        if (worker.alive)
          this.idle.set(
            worker,
            setTimeout(() => void this.retire(worker), IDLE_FOR),
          );
      }
    }, signal);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all([...this.idle.keys()].map((worker) => this.retire(worker)));
  }

  private take(): WorkerProcess {
    for (const [worker, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(worker);
      if (worker.alive) return worker;
    }
    return new WorkerProcess(this.config.workerFile);
  }

  private retire(worker: WorkerProcess): Promise<void> {
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
    return worker.end();
  }
}
