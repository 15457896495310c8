import type { Transaction } from '../database/database';
import type { Scope } from '../database/scope';

export interface RunningJob<Payload> {
  payload: Payload;
  /** The job's organisation, with the clearance and name of whoever caused it. */
  scope: Scope;
  /** Aborted when the job is cancelled, or the server stops; then it runs again at the next start. */
  signal: AbortSignal;
}

export interface JobKind<Payload> {
  name: string;
  /** How often a run that throws is tried; three times by default. */
  maxAttempts?: number;
  /** After a crash a job runs again, so running twice must be harmless. */
  run(job: RunningJob<Payload>): Promise<void>;
  /** Commits with the job's last failure. */
  onFailure?(tx: Transaction, payload: Payload, message: string): Promise<void>;
}
