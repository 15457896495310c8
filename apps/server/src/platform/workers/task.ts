/** Enough that a task carries on through a caller's pause, such as the store's writing to disk. */
export const MAX_UNHANDLED_UPDATES = 8;

/** Hands an update to the caller, first waiting if the task is too far ahead of it. */
export type Report<Update> = (update: Update) => Promise<void>;

/** Work that runs in a worker process. It is listed in `worker.ts`, and its values are plain data. */
export interface Task<Input, Result, Update = never> {
  name: string;
  run(input: Input, report: Report<Update>): Promise<Result>;
}

export function defineTask<Input, Result, Update = never>(
  name: string,
  run: (input: Input, report: Report<Update>) => Promise<Result>,
): Task<Input, Result, Update> {
  return { name, run };
}

export type ToWorker = { type: 'run'; task: string; input: unknown } | { type: 'handled' };

export type FromWorker =
  | { type: 'update'; update: unknown }
  | { type: 'done'; result: unknown }
  | { type: 'failed'; message: string; damagedFile: boolean };
