import { baseName } from '../tables';
import type { ListedProcess, VolatilityOutput } from './output';

// The kernel keeps only so much of a name.
const CUT_NAME_LENGTH = 14;

export interface TreeProcess extends ListedProcess {
  depth: number;
  parent: TreeProcess | undefined;
}

export const mayBeCut = (name: string): boolean =>
  name.length === CUT_NAME_LENGTH || name.length === CUT_NAME_LENGTH + 1;

const isSameName = (a: string, b: string): boolean =>
  a.slice(0, CUT_NAME_LENGTH).toLowerCase() === b.slice(0, CUT_NAME_LENGTH).toLowerCase();

/** Numbers are used again, so the time of its start tells one process from another. */
function isSame(a: ListedProcess, b: ListedProcess): boolean {
  return a.startedAt && b.startedAt ? a.startedAt === b.startedAt : isSameName(a.name, b.name);
}

/** The processes that several plugins tell of, each once. */
export class ProcessTable {
  private readonly byPid = new Map<number, TreeProcess[]>();

  constructor(outputs: readonly VolatilityOutput[]) {
    for (const process of outputs.flatMap(({ processes = [] }) => processes)) this.add(process);
    for (const { pid, process, commandLine } of outputs.flatMap((one) => one.commandLines ?? []))
      this.ownerOf(pid, process).commandLine ??= commandLine;
    for (const { pid, process } of outputs.flatMap(({ injections = [] }) => injections))
      this.ownerOf(pid, process);
    for (const { pid, process, path } of outputs.flatMap(({ libraries = [] }) => libraries)) {
      const owner = this.find(pid, process);
      if (owner && path && isSameName(baseName(path), owner.name)) owner.path ??= path;
    }
    for (const process of this.all()) process.name = wholeName(process);
  }

  /** The process that a row of another plugin means: one that still runs, if there is a choice. */
  find(pid: number | null, name: string | null): TreeProcess | undefined {
    const named = (this.byPid.get(pid ?? -1) ?? []).filter(
      (process) => name === null || isSameName(process.name, name),
    );
    return named.find(({ exitedAt }) => exitedAt === null) ?? named[0];
  }

  /** Each after its parent, and siblings in the order that they started. */
  tree(): TreeProcess[] {
    const all = this.all().sort(
      (a, b) => (a.startedAt ?? '').localeCompare(b.startedAt ?? '') || a.pid - b.pid,
    );
    const children = new Map<TreeProcess | undefined, TreeProcess[]>();
    for (const process of all) {
      const parent = this.parentOf(process);
      if (!children.get(parent)?.push(process)) children.set(parent, [process]);
    }
    const placed = new Set<TreeProcess>();
    // After the roots, only loops are left. The oldest process of each becomes its root.
    for (const root of [...(children.get(undefined) ?? []), ...all]) {
      const waiting: [TreeProcess, TreeProcess | undefined][] = [[root, undefined]];
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        const [process, parent] = next;
        if (placed.has(process)) continue;
        placed.add(Object.assign(process, { parent, depth: parent ? parent.depth + 1 : 0 }));
        for (const child of children.get(process)?.toReversed() ?? [])
          waiting.push([child, process]);
      }
    }
    return [...placed];
  }

  private all(): TreeProcess[] {
    return [...this.byPid.values()].flat();
  }

  /** A parent cannot have started after its child, nor ended before. */
  private parentOf(child: TreeProcess): TreeProcess | undefined {
    const born = child.startedAt;
    const couldBe = ({ startedAt, exitedAt }: TreeProcess): boolean =>
      born === null || ((startedAt ?? born) <= born && born <= (exitedAt ?? born));
    return this.byPid.get(child.parentPid ?? -1)?.find((one) => one !== child && couldBe(one));
  }

  private add(listed: ListedProcess): TreeProcess {
    const sharing = this.byPid.get(listed.pid) ?? [];
    const known = sharing.find((process) => isSame(process, listed));
    if (known) {
      known.parentPid ??= listed.parentPid;
      for (const field of ['path', 'commandLine', 'startedAt', 'exitedAt'] as const)
        known[field] ??= listed[field];
      return known;
    }
    const process = { ...listed, depth: 0, parent: undefined };
    this.byPid.set(listed.pid, [...sharing, process]);
    return process;
  }

  private ownerOf(pid: number, name: string | null): TreeProcess {
    const unknown = { parentPid: null, path: null, commandLine: null, startedAt: null };
    return (
      this.find(pid, name) ?? this.add({ pid, name: name ?? 'Unknown', exitedAt: null, ...unknown })
    );
  }
}

/** The program that a command line starts, as it was typed. */
export function programOf(commandLine: string): string {
  const [, quoted, ended, word] =
    /^(?:"([^"]*)"|([a-z]:\\[^/"]*?\.exe)(?!\S)|(\S*))/i.exec(commandLine) ?? [];
  return quoted ?? ended ?? word ?? '';
}

function wholeName({ name, path, commandLine }: ListedProcess): string {
  const written = baseName(path ?? programOf(commandLine ?? ''));
  return mayBeCut(name) && isSameName(written, name) && written.length > name.length
    ? written
    : name;
}
