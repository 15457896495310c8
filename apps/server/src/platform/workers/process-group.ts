import type { ChildProcess } from 'node:child_process';

/** Pass it as `detached`, so that a child leads a group of all that it starts. */
export const HAS_GROUPS = process.platform !== 'win32';

/** Ends a child that is still running, and any program that it has started. */
export function killWithGroup(child: ChildProcess): void {
  // Once it has been collected, its number may be another's.
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  try {
    process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
  } catch {
    child.kill('SIGKILL');
  }
}
