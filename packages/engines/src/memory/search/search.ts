import type { DumpWindow } from '../windows';

/** One thing that is looked for in the single pass over a dump. */
export interface Search<Result> {
  see(window: DumpWindow): void;
  finish(): Result;
}
