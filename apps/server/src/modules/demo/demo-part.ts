import type { Scope } from '../../platform/database/scope';

/** One feature's share of the demo: an injectable class, listed in `DEMO_PARTS`. */
export interface DemoPart {
  /** Before the server listens: start stand-ins here. */
  open?(scope: Scope): Promise<void>;
  /** Once it listens, and then every few seconds: adds whatever is due and is not there yet. */
  advance?(scope: Scope, signal: AbortSignal): Promise<void>;
  close?(): Promise<void>;
}
