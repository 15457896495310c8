import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { formatDuration } from '@parapet/core';

const KEPT_OUTPUT = 300;
const HAS_GROUPS = process.platform !== 'win32';

interface ShellRun {
  cwd: string;
  env: Record<string, string | undefined>;
  timeLimit: number;
  signal: AbortSignal;
}

/** Null if the command succeeded, and otherwise why it did not. Whatever it started ends with it. */
export async function runInShell(
  command: string,
  { cwd, env, timeLimit, signal }: ShellRun,
): Promise<string | null> {
  signal.throwIfAborted();
  const child = spawn(command, {
    cwd,
    env,
    shell: true,
    detached: HAS_GROUPS,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let said = '';
  child.stderr.on('data', (text: Buffer) => (said = (said + text.toString()).slice(-KEPT_OUTPUT)));

  function end(): void {
    try {
      if (child.pid) process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // Nothing of it was left.
    }
  }
  child.once('exit', end);
  const late = AbortSignal.timeout(Math.ceil(timeLimit));
  try {
    const closing = once(child, 'close', { signal: AbortSignal.any([signal, late]) });
    const [status, killedBy] = (await closing) as [number | null, string | null];
    if (status === 0) return null;
    const lastLine = said.trim().split(/[\r\n]/).at(-1)?.replaceAll(/\p{Cc}/gu, ' ');
    return `It ended with ${killedBy ?? `status ${status}`}${lastLine ? `: ${lastLine}` : ''}`;
  } catch (error) {
    if (child.exitCode === null && child.signalCode === null) end();
    child.stderr.destroy();
    signal.throwIfAborted();
    if (!late.aborted) throw error;
    return `It was stopped at its limit of ${formatDuration(timeLimit)}`;
  }
}
