import { existsSync, readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

interface ProcessState {
  pid: number;
  parent: number;
  name: string;
  ownSeconds: number;
  endedChildrenSeconds: number;
}

// A process may end between the listing and the reading.
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function stateOf(pid: number): ProcessState {
  const [, name = '', rest = ''] = /\((.*)\) (.*)/s.exec(readProc(pid, 'stat')) ?? [];
  // Numbered as in proc(5).
  const field = (number: number): number => Number(rest.split(' ')[number - 3] ?? 0);
  return {
    pid,
    name,
    parent: field(4),
    ownSeconds: (field(14) + field(15)) / TICKS_A_SECOND,
    endedChildrenSeconds: (field(16) + field(17)) / TICKS_A_SECOND,
  };
}

/** All that the benchmark has started, but for the compiler that runs its TypeScript. */
function descendants(): ProcessState[] {
  if (!existsSync('/proc/self/stat')) throw new Error("This benchmark needs Linux's /proc.");
  const all = readdirSync('/proc').map(Number).filter(Boolean).map(stateOf);
  const below = (pid: number): ProcessState[] =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(process.pid).filter(({ name }) => name !== 'esbuild');
}

/** Used so far by all the processes that the benchmark has started, ended or not. */
export function cpuSeconds(): number {
  return descendants().reduce(
    (sum, state) => sum + state.ownSeconds + state.endedChildrenSeconds,
    stateOf(process.pid).endedChildrenSeconds,
  );
}

export const cpuSecondsOf = (pid: number): number => stateOf(pid).ownSeconds;

export function megabytesOf(pid: number, figure: 'VmRSS' | 'VmHWM'): number {
  const kibibytes = new RegExp(`${figure}:\\s*(\\d+)`).exec(readProc(pid, 'status'))?.[1];
  return (Number(kibibytes ?? 0) * 1024) / 1e6;
}

/** Resident in those processes now. Pages that they share count for each. */
export function residentMegabytes(): number {
  return descendants().reduce((sum, { pid }) => sum + megabytesOf(pid, 'VmRSS'), 0);
}

/** The most that one process has had resident since it started. */
export const peakMegabytesOf = (pid: number): number => megabytesOf(pid, 'VmHWM');
