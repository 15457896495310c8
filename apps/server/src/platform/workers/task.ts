/**
 * Hands an update to the caller. It resolves once the caller has dealt with the one before, so the
 * task works one step ahead and no further.
 */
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
