import { fork, type ChildProcess } from 'node:child_process';
import { DamagedFile } from '@parapet/engines';
import { OVER_MEMORY } from './memory-limit';
import { HAS_GROUPS, killWithGroup } from './process-group';
import type { FromWorker, ToWorker } from './task';

const HEAP_LIMIT_MB = 512;
const NODE_OPTIONS = [
  `--max-old-space-size=${HEAP_LIMIT_MB}`,
  // V8 would let garbage grow to twice what is in use, and each of its threads keeps memory of its own.
  '--heap-growing-percent=50',
  '--v8-pool-size=1',
];

/** A process, not a thread: it can be ended whatever it is doing, and takes its memory with it. */
export class WorkerProcess {
  private readonly child: ChildProcess;
  /** Resolves with the cause. */
  readonly ended: Promise<Error>;
  alive = true;

  constructor(file: string) {
    this.child = fork(file, {
      execArgv: NODE_OPTIONS,
      // It reads what strangers wrote, so it gets none of the server's secrets.
      env: {},
      detached: HAS_GROUPS,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let complaint = '';
    this.child.stderr?.on('data', (text: Buffer) => {
      complaint = (complaint + text.toString()).slice(-8192);
    });
    this.ended = new Promise<Error>((resolve) => {
      this.child.on('error', resolve).on('close', (status, signal) => {
        const limit = complaint.includes('heap out of memory')
          ? HEAP_LIMIT_MB
          : complaint.split(OVER_MEMORY)[1];
        const message = limit
          ? `The work needed more than its limit of ${limit} MB of memory.`
          : `A worker process ended unexpectedly (${signal ?? `status ${status}`}).`;
        resolve(new Error(message, { cause: complaint }));
      });
    }).finally(() => (this.alive = false));
  }

  /** However it ends, it settles only when the process is at rest and `onUpdate` has returned. */
  async run(
    task: string,
    input: unknown,
    onUpdate: (update: unknown) => unknown,
    signal: AbortSignal,
  ): Promise<unknown> {
    let handling: Promise<unknown> = Promise.resolve();
    const stop = (): void => void this.end();
    signal.addEventListener('abort', stop);
    try {
      signal.throwIfAborted();
      return await new Promise((resolve, reject) => {
        void this.ended.then(reject);
        this.child.on('message', (message: FromWorker) => {
          if (message.type === 'done') resolve(message.result);
          else if (message.type === 'failed') {
            reject(new (message.damagedFile ? DamagedFile : Error)(message.message));
          } else {
            handling = handling.then(() => this.alive && onUpdate(message.update));
            handling.then(() => this.send({ type: 'handled' }), reject);
          }
        });
        this.send({ type: 'run', task, input });
      });
    } catch (error) {
      await Promise.allSettled([this.end(), handling]);
      signal.throwIfAborted();
      throw error;
    } finally {
      signal.removeEventListener('abort', stop);
      this.child.removeAllListeners('message');
    }
  }

  async end(): Promise<void> {
    this.alive = false;
    killWithGroup(this.child);
    await this.ended;
  }

  private send(message: ToWorker): void {
    // A process that cannot be reached has ended, which is reported by itself.
    this.child.send(message, () => {});
  }
}
