import { summary } from '../../readers/dialects/values';
import type { EventFields, ParsedEvent } from '../../readers/reader';
import { baseName } from '../tables';
import { recordsOf, systemOf } from './machine';
import type { VolatilityOutput } from './output';
import { ProcessTable, programOf, type TreeProcess } from './process-tree';

type Cells = Record<string, string | number | null | undefined>;

export interface MemoryEventContext {
  /** For what has no time of its own. Give the same each time, and the same record makes the same `original`. */
  at: Date;
  /** Added to each event, to tell which dump it came from. */
  fields?: EventFields;
}

const WHOLE_PATH = /^(?:[\\/%]|[a-z]:\\)/i;
const WINDOWS_FOLDER = /^(?:\\SystemRoot|%SystemRoot%)(?=\\)/i;
const SYSTEM_VOLUME =
  /^\\Device\\[^\\]+(?=\\(?:Windows|Program Files(?: \(x86\))?|ProgramData|Users)\\)/i;
const DEVICE_PREFIX = /^\\\?\?\\/;

/** The listed path, or else the one that it was started by. */
function executableOf({ path, commandLine, name }: TreeProcess): string | undefined {
  const typed = programOf(commandLine ?? '');
  const isOwn = WHOLE_PATH.test(typed) && baseName(typed).toLowerCase() === name.toLowerCase();
  // Rules know the system's folders only by their usual places.
  return (path ?? (isOwn ? typed : undefined))
    ?.replace(DEVICE_PREFIX, '')
    .replace(SYSTEM_VOLUME, 'C:')
    .replace(WINDOWS_FOLDER, 'C:\\Windows');
}

/** For rules, which ask for a path. Any other folder would make each of Windows' own programs an impostor. */
function usualPath(name: string, isLinux: boolean): string {
  if (isLinux) return `/${name}`;
  if (/^explorer\.exe$/i.test(name)) return `C:\\Windows\\${name}`;
  if (/^(?:System|Secure System|Registry|MemCompression)$/.test(name)) return name;
  // The kernel may have cut the name short.
  return `C:\\Windows\\System32\\${name.replace(/^([^.]*)(?:\.e?x?)?$/i, '$1.exe')}`;
}

function processCells(process: TreeProcess, isLinux: boolean): Cells {
  const { pid, parentPid, name, commandLine, parent } = process;
  const assumedPathOf = (one: TreeProcess): string | null =>
    executableOf(one) === undefined ? usualPath(one.name, isLinux) : null;
  return {
    '@timestamp': process.startedAt,
    'event.category': 'process',
    'event.action': 'process-found',
    message: summary(`Process ${pid} in memory:`, commandLine ?? name),
    'process.pid': pid,
    'process.name': name,
    'process.executable': executableOf(process),
    'process.command_line': commandLine,
    'process.end': process.exitedAt,
    'process.parent.pid': parentPid,
    'process.parent.name': parent?.name,
    'process.parent.command_line': parent?.commandLine,
    'process.parent.executable': parent && executableOf(parent),
    'memory.assumed_path': assumedPathOf(process),
    'memory.assumed_parent_path': parent && assumedPathOf(parent),
  };
}

/** Processes, shell history, connections, services and registry values, for rules and indicators to see. */
export function memoryEvents(
  outputs: readonly VolatilityOutput[],
  context: MemoryEventContext,
): ParsedEvent[] {
  const system = systemOf(outputs);
  const events = (kind: string, records: Cells[]): ParsedEvent[] =>
    records.map((cells) => {
      const fields: EventFields = {
        '@timestamp': context.at.toISOString(),
        'event.dataset': `memory.${kind}`,
        'host.os.type': system?.toLowerCase() ?? 'unknown',
        ...context.fields,
      };
      for (const [name, value] of Object.entries(cells))
        if (value !== null && value !== undefined) fields[name] = value;
      return { fields, original: JSON.stringify(fields), originalIsFlatJson: true };
    });
  const processes = new ProcessTable(outputs).tree();
  return [
    ...events(
      'process',
      processes.map((process) => processCells(process, system === 'Linux')),
    ),
    ...events(
      'process',
      recordsOf(outputs, 'history').map(({ at, pid, command }) => ({
        '@timestamp': at,
        'event.category': 'process',
        'event.action': 'shell-history',
        message: summary(`In the history of shell ${pid}:`, command),
        'process.command_line': command,
        'process.parent.pid': pid,
        'process.name': baseName(programOf(command)),
        'memory.assumed_path': programOf(command).replace(/^(?!\/)/, '/'),
      })),
    ),
    ...events(
      'connection',
      recordsOf(outputs, 'connections')
        .filter(({ remoteAddress }) => remoteAddress !== null)
        .map((one) => ({
          '@timestamp': one.createdAt,
          'event.category': 'network',
          message: `${one.process ?? 'A process'} had a connection with ${one.remoteAddress} port ${one.remotePort}`,
          'network.transport': one.protocol,
          'network.state': one.state,
          'source.ip': one.localAddress,
          'source.port': one.localPort,
          'destination.ip': one.remoteAddress,
          'destination.port': one.remotePort,
          'process.pid': one.pid,
          'process.name': one.process,
        })),
    ),
    ...events(
      'service',
      recordsOf(outputs, 'services').map(({ name, state, binary, library }) => ({
        'event.category': 'configuration',
        message: summary(`Service ${name}`, binary !== null && `runs ${binary}`),
        'service.name': name,
        'service.state': state,
        ImagePath: binary,
        ServiceDll: library,
      })),
    ),
    ...events(
      'registry',
      recordsOf(outputs, 'registry').map(({ key, name, data }) => ({
        'event.category': 'registry',
        message: summary(`${key}\\${name} is`, data),
        TargetObject: `${key}\\${name}`,
        Details: data,
      })),
    ),
  ];
}
