import { distance } from 'fastest-levenshtein';
import type { Reason } from '@parapet/core';
import { mayBeCut, type TreeProcess } from './process-tree';

export const PROCESSES_STEP = 'Processes';

interface SystemProcess {
  /** Any, if none are named. */
  parents?: string[];
  /** Under the Windows folder. */
  folders?: string[];
  isSingle?: true;
}

const SYSTEM32 = ['system32'];
const BOTH_SYSTEMS = ['system32', 'syswow64'];

/** How Windows starts its own, from XP on. Names are without `.exe`. */
const WINDOWS = new Map<string, SystemProcess>(
  Object.entries({
    smss: { parents: ['system', 'smss'], folders: SYSTEM32 },
    csrss: { parents: ['smss'], folders: SYSTEM32 },
    wininit: { parents: ['smss'], folders: SYSTEM32, isSingle: true },
    winlogon: { parents: ['smss'], folders: SYSTEM32 },
    services: { parents: ['wininit', 'winlogon'], folders: SYSTEM32, isSingle: true },
    lsass: { parents: ['wininit', 'winlogon'], folders: SYSTEM32, isSingle: true },
    lsaiso: { parents: ['wininit'], folders: SYSTEM32 },
    svchost: { parents: ['services', 'msmpeng', 'svchost'], folders: BOTH_SYSTEMS },
    spoolsv: { parents: ['services'], folders: SYSTEM32 },
    taskhost: { parents: ['services', 'svchost'], folders: SYSTEM32 },
    taskhostw: { parents: ['svchost'], folders: SYSTEM32 },
    runtimebroker: { parents: ['svchost'], folders: SYSTEM32 },
    userinit: { parents: ['winlogon'], folders: BOTH_SYSTEMS },
    explorer: { folders: ['', 'syswow64'] },
    conhost: { folders: BOTH_SYSTEMS },
    dllhost: { folders: BOTH_SYSTEMS },
    rundll32: { folders: BOTH_SYSTEMS },
  } satisfies Record<string, SystemProcess>),
);

/** Real programs whose names happen to be near those. */
const NEIGHBOURS = new Set(
  'iexplore taskhostex service sass sms ssms vmms comhost vshost vshost32'.split(' '),
);

const WINDOWS_FOLDER =
  /^(?:(?:\\\?\?\\|\\\\\?\\)?[a-z]:\\win(?:dows|nt)|\\device\\[^\\]+\\win(?:dows|nt)|\\win(?:dows|nt)|\\systemroot|%systemroot%|%windir%)\\(?:(.*)\\)?[^\\]*$/i;
const KERNEL_THREAD = /^\[?(?:kworker|ksoftirqd|kswapd|kthreadd|migration\/|rcu_)[\w/:.+-]*\]?$/;
const KERNEL_PARENTS = [0, 2];

const LOOK_ALIKES: [RegExp, string][] = [
  [/[0оο]/g, 'o'],
  [/[1i|іӏ]/g, 'l'],
  [/[5$ѕ]/g, 's'],
  [/[3е]/g, 'e'],
  [/[4@аα]/g, 'a'],
  [/с/g, 'c'],
  [/р/g, 'p'],
  [/х/g, 'x'],
  [/rn/g, 'm'],
  [/vv/g, 'w'],
  [/[\s\p{Cf}_]/gu, ''],
];

function stemOf(name: string): string {
  return name.toLowerCase().replace(mayBeCut(name) ? /\.(?:e|ex|exe)?$/ : /\.exe$/, '');
}

const skeletonOf = (stem: string): string =>
  LOOK_ALIKES.reduce((text, [letters, plain]) => text.replace(letters, plain), stem);

const SKELETONS = [...WINDOWS.keys()].map((stem) => [stem, skeletonOf(stem)] as const);

function isNear(a: string, b: string): boolean {
  const edits = distance(a, b);
  // Two letters that changed places are two edits.
  return edits <= 1 || (edits === 2 && [...a].sort().join() === [...b].sort().join());
}

function imitated(stem: string): string | undefined {
  if (NEIGHBOURS.has(stem)) return undefined;
  const skeleton = skeletonOf(stem.replace(/\.(?:com|scr|pif)$|(?:32|64)$/, ''));
  return SKELETONS.find(([, real]) => isNear(skeleton, real) || skeletonOf(stem) === real)?.[0];
}

function masquerade(id: string, severity: Reason['severity'], message: string): Reason {
  const kind = { category: 'masquerading', techniques: ['T1036.005'] };
  return { id: `process.${id}`, step: PROCESSES_STEP, severity, message, ...kind };
}

export const labelOf = ({ name, pid }: TreeProcess): string => `${name} (${pid})`;

function wrongParent(process: TreeProcess, { parents }: SystemProcess): Reason[] {
  const { parent } = process;
  if (!parents || !parent || parent.name === 'Unknown') return [];
  if (parents.includes(stemOf(parent.name))) return [];
  // Within the second that the list shows, an ended smss.exe's number may have gone to another.
  if (parents.includes('smss') && parent.startedAt && parent.startedAt === process.startedAt)
    return [];
  const usual = parents[0] === 'system' ? 'System' : `${parents[0]}.exe`;
  const message = `${labelOf(process)} has the wrong parent: ${labelOf(parent)} started it, and not ${usual}`;
  return [masquerade('wrong-parent', 'high', message)];
}

function wrongFolder(process: TreeProcess, { folders }: SystemProcess): Reason[] {
  if (!folders || !process.path?.includes('\\')) return [];
  const within = WINDOWS_FOLDER.exec(process.path);
  if (within && folders.includes(within[1]?.toLowerCase() ?? '')) return [];
  const message = `${labelOf(process)} has a system program's name, but runs from ${process.path}`;
  return [masquerade('wrong-folder', 'high', message)];
}

/** Gives what is wrong with each of these processes of Windows. */
export function windowsJudge(all: readonly TreeProcess[]): (process: TreeProcess) => Reason[] {
  const firsts = new Map<string, TreeProcess>();
  for (const process of all) {
    const first = firsts.get(stemOf(process.name));
    const isOlder = !first || (process.startedAt ?? '~') < (first.startedAt ?? '~');
    if (process.exitedAt === null && isOlder) firsts.set(stemOf(process.name), process);
  }
  return (process) => {
    const stem = stemOf(process.name);
    const known = WINDOWS.get(stem);
    if (!known) {
      const real = imitated(stem);
      const message = `${labelOf(process)} has a name that looks like the system's ${real}.exe`;
      return real ? [masquerade('look-alike', 'high', message)] : [];
    }
    const first = firsts.get(stem);
    const isSecond = known.isSingle && process.exitedAt === null && first !== process;
    const message = `${labelOf(process)} is a second ${stem}.exe, of which Windows runs one`;
    return [
      ...wrongParent(process, known),
      ...wrongFolder(process, known),
      ...(isSecond ? [masquerade('second-instance', 'medium', message)] : []),
    ];
  };
}

export function judgeLinuxProcess(process: TreeProcess): Reason[] {
  const { name, parentPid } = process;
  if (!KERNEL_THREAD.test(name) || parentPid === null || KERNEL_PARENTS.includes(parentPid))
    return [];
  const message = `${labelOf(process)} is named like a kernel thread, but its parent is ${parentPid}, and not kthreadd`;
  return [masquerade('wrong-parent', 'high', message)];
}
