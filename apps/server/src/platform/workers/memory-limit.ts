import { Worker } from 'node:worker_threads';
import { defineTask, type Task } from './task';

/** What a worker's last words begin with, when it has gone over. */
export const OVER_MEMORY = 'over its memory: ';

// Room for the largest sample, what it unpacks to, YARA's copy of that, and a full heap.
const LIMIT_MB = 2000;

// A thread of its own, since the work may never give way to a timer.
const WATCHMAN = `
const limit = require('node:worker_threads').workerData;
for (;;) {
  Atomics.wait(limit, 0, 0);
  const megabytes = Atomics.load(limit, 0);
  if (megabytes > 0 && process.memoryUsage.rss() > megabytes * 1e6) {
    require('node:fs').writeSync(2, '${OVER_MEMORY}' + megabytes);
    process.kill(process.pid, 'SIGKILL');
  }
  Atomics.wait(limit, 0, megabytes, 50);
}`;

let limit: Int32Array | undefined;

function allow(megabytes: number): void {
  if (!limit) {
    limit = new Int32Array(new SharedArrayBuffer(4));
    new Worker(WATCHMAN, { eval: true, workerData: limit, execArgv: [] }).unref();
  }
  Atomics.store(limit, 0, megabytes);
  Atomics.notify(limit, 0);
}

/** V8 limits only the heap. This task's limit counts buffers and WebAssembly's memory too. */
export function defineLimitedTask<Input, Result, Update = never>(
  name: string,
  run: Task<Input, Result, Update>['run'],
  megabytes = LIMIT_MB,
): Task<Input, Result, Update> {
  return defineTask(name, (input, report) => {
    allow(megabytes);
    return run(input, report).finally(() => allow(0));
  });
}
