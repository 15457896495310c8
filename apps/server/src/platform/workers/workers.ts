import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { formatDuration, HOUR, MINUTE, SECOND } from '@parapet/core';
import { Config } from '../config/config';
import { Slots } from './slots';
import type { Task } from './task';
import { WorkerProcess } from './worker-process';

const DEFAULT_TIME_LIMIT = 2 * HOUR;

export interface RunOptions<Update> {
  /** Ends the worker at once. */
  signal?: AbortSignal;
  /** Called for one update at a time; the task gets only a few ahead. Start no other task from here. */
  onUpdate?: (update: Update) => unknown;
  /** In milliseconds, from when the task gets its worker. */
  timeLimit?: number;
  /** The worker is not kept for another task, so its memory is free when this one settles. */
  endsWorker?: boolean;
}

/** The pool in which parsers and scanners run, so that the API stays quick meanwhile. */
@Injectable()
export class Workers implements OnModuleDestroy {
  protected readonly slots = new Slots(2);
  protected readonly idleFor = 10 * SECOND;
  private readonly idle = new Map<WorkerProcess, NodeJS.Timeout>();
  private readonly stopping = new AbortController();

  constructor(private readonly config: Config) {}

  run<Input, Result, Update>(
    task: Task<Input, Result, Update>,
    input: Input,
    { signal, onUpdate, endsWorker, timeLimit = DEFAULT_TIME_LIMIT }: RunOptions<Update> = {},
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
        if (endsWorker) await worker.end();
        if (worker.alive)
          this.idle.set(
            worker,
            setTimeout(() => void this.retire(worker), this.idleFor),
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

/** A lane for events as they arrive, which long imports and scans cannot hold up. */
export class LiveWorkers extends Workers {
  protected override readonly slots = new Slots(1);
  // Starting a worker for each line of a trickle would cost more than keeping one.
  protected override readonly idleFor = 2 * MINUTE;
}
