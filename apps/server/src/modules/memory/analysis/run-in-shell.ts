import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { formatDuration, SECOND } from '@parapet/core';
import { HAS_GROUPS, killWithGroup } from '../../../platform/workers/process-group';

const KEPT_OUTPUT = 300;

interface ShellRun {
  cwd: string;
  env: Record<string, string | undefined>;
  timeLimit: number;
  signal: AbortSignal;
}

/** Null if the command succeeded, and otherwise why it did not. Stopping it ends all that it started. */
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

  // Something that it left in the background may hold the pipe open.
  child.once('exit', () => setTimeout(() => child.stderr.destroy(), SECOND).unref());
  const late = AbortSignal.timeout(Math.ceil(timeLimit));
  try {
    const closing = once(child, 'close', { signal: AbortSignal.any([signal, late]) });
    const [status, killedBy] = (await closing) as [number | null, string | null];
    if (status === 0) return null;
    const lastLine = said
      .trim()
      .split(/[\r\n]/)
      .at(-1)
      ?.replaceAll(/\p{Cc}/gu, ' ');
    return `It ended with ${killedBy ?? `status ${status}`}${lastLine ? `: ${lastLine}` : ''}`;
  } catch (error) {
    killWithGroup(child);
    signal.throwIfAborted();
    if (!late.aborted) throw error;
    return `It was stopped at its limit of ${formatDuration(timeLimit)}`;
  }
}
