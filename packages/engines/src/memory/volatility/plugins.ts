import type { RecordLists, VolatilityRecords } from './output';
import type { Row } from './row';

const EXECUTABLE_START = /^(?:4d 5a|7f 45 4c 46)/;
const FAILURE_IN_PLACE = /Required memory at|^Process \d+: /;
const SHOWN_BYTES = 16;

/** `null` for a row that is sound but of no interest, and `undefined` for one that lacks what it must have. */
type ReadRow<Kind extends keyof VolatilityRecords> = (
  row: Row,
) => VolatilityRecords[Kind] | null | undefined;

export interface Plugin {
  /** Those that write the same columns. The first stands for all, unless the file's name tells. */
  names: string[];
  columns: string[];
  /** False if the row is damaged. */
  add(row: Row, lists: RecordLists): boolean;
}

function plugin<Kind extends keyof VolatilityRecords>(
  names: string[],
  columns: string[],
  kind: Kind,
  read: ReadRow<Kind>,
): Plugin {
  return {
    names,
    columns,
    add(row, lists) {
      const record = read(row);
      if (record) ((lists[kind] ??= []) as VolatilityRecords[Kind][]).push(record);
      return record !== undefined;
    },
  };
}

function ofProcess<Rest>(
  row: Row,
  rest: Rest,
): (Rest & { pid: number; process: string | null }) | undefined {
  const pid = row.integer('PID');
  return pid === null ? undefined : { pid, process: row.text('Process'), ...rest };
}

function commandLineIn(row: Row, ...columns: string[]): string | null {
  const text = row.text(...columns);
  return text === null || FAILURE_IN_PLACE.test(text) ? null : text;
}

const process: ReadRow<'processes'> = (row) => {
  const pid = row.integer('PID', 'Pid');
  if (pid === null) return undefined;
  if ((row.integer('TID') ?? pid) !== pid) return null;
  return {
    pid,
    parentPid: row.integer('PPID', 'Ppid'),
    name: row.text('ImageFileName', 'COMM') ?? 'Unknown',
    path: row.text('Path', 'Audit'),
    commandLine: commandLineIn(row, 'Cmd', 'ARGS'),
    startedAt: row.time('CreateTime', 'CREATION TIME'),
    exitedAt: row.time('ExitTime'),
  };
};

const windowsConnection: ReadRow<'connections'> = (row) => {
  const protocol = row.text('Proto')?.replace(/v.$/, '').toLowerCase();
  if (!protocol) return undefined;
  const remotePort = row.port('ForeignPort');
  return {
    protocol,
    localAddress: row.address('LocalAddr'),
    localPort: row.port('LocalPort'),
    remoteAddress: remotePort === null ? null : row.address('ForeignAddr'),
    remotePort,
    state: row.text('State'),
    pid: row.integer('PID'),
    process: row.text('Owner'),
    createdAt: row.time('Created'),
  };
};

const linuxConnection: ReadRow<'connections'> = (row) => {
  if (!row.text('Family')?.startsWith('AF_INET')) return null;
  const remotePort = row.port('Destination Port');
  return {
    protocol: row.text('Proto', 'Type')?.toLowerCase() ?? 'unknown',
    localAddress: row.address('Source Addr'),
    localPort: row.port('Source Port'),
    remoteAddress: remotePort === null ? null : row.address('Destination Addr'),
    remotePort,
    state: row.text('State'),
    pid: row.integer('PID', 'Pid'),
    process: row.text('Process Name'),
    createdAt: null,
  };
};

const injection: ReadRow<'injections'> = (row) => {
  const pairs = /^(?:[\da-f]{2}(?: +|$))+/im.exec(row.data('Hexdump') ?? '')?.[0];
  const firstBytes = pairs?.toLowerCase().trim().split(/ +/, SHOWN_BYTES).join(' ') ?? null;
  return ofProcess(row, {
    start: row.pointer('Start VPN', 'Start'),
    end: row.pointer('End VPN', 'End'),
    protection: row.text('Protection'),
    beginsAsExecutable:
      EXECUTABLE_START.test(firstBytes ?? '') || row.text('Notes') === 'MZ header',
    firstBytes,
  });
};

const service: ReadRow<'services'> = (row) => {
  const name = row.text('Name', 'Display');
  if (name === null) return null;
  return {
    name,
    display: row.text('Display'),
    pid: row.integer('PID'),
    start: row.text('Start'),
    state: row.text('State'),
    binary: row.text('Binary', 'Binary (Registry)'),
    library: row.text('Dll'),
  };
};

const registryValue: ReadRow<'registry'> = (row) => {
  const [key, name] = [row.text('Key'), row.text('Name')];
  if (key === null || name === null || row.text('Type') === 'Key') return null;
  return { key, name, data: row.data('Data') ?? '' };
};

/** The first whose columns a row has is the one, so those with more come first. */
export const PLUGINS: readonly Plugin[] = [
  plugin(['windows.pstree'], ['PID', 'PPID', 'ImageFileName', 'Cmd'], 'processes', process),
  plugin(
    ['windows.pslist', 'windows.psscan', 'windows.pstree'],
    ['PID', 'PPID', 'ImageFileName'],
    'processes',
    process,
  ),
  plugin(['windows.cmdline'], ['PID', 'Process', 'Args'], 'commandLines', (row) =>
    ofProcess(row, { commandLine: commandLineIn(row, 'Args') }),
  ),
  plugin(
    ['windows.netscan', 'windows.netstat'],
    ['Proto', 'LocalAddr', 'ForeignAddr'],
    'connections',
    windowsConnection,
  ),
  plugin(
    ['windows.malfind'],
    ['PID', 'Start VPN', 'Protection', 'Hexdump'],
    'injections',
    injection,
  ),
  plugin(['windows.dlllist'], ['PID', 'Base', 'Path', 'LoadTime'], 'libraries', (row) =>
    ofProcess(row, {
      base: row.pointer('Base'),
      size: row.integer('Size'),
      path: row.text('Path', 'Name'),
    }),
  ),
  plugin(
    ['windows.svcscan', 'windows.svclist'],
    ['Order', 'Display', 'Binary'],
    'services',
    service,
  ),
  plugin(
    ['windows.registry.printkey'],
    ['Hive Offset', 'Key', 'Name', 'Data'],
    'registry',
    registryValue,
  ),
  plugin(['linux.psaux'], ['PID', 'PPID', 'COMM', 'ARGS'], 'processes', process),
  plugin(
    ['linux.pslist', 'linux.psscan', 'linux.pstree'],
    ['PID', 'PPID', 'COMM'],
    'processes',
    process,
  ),
  plugin(['linux.bash'], ['PID', 'CommandTime', 'Command'], 'history', (row) => {
    const command = row.text('Command');
    return command === null ? null : ofProcess(row, { at: row.time('CommandTime'), command });
  }),
  plugin(['linux.malfind'], ['PID', 'Start', 'Protection', 'Hexdump'], 'injections', injection),
  plugin(
    ['linux.sockstat'],
    ['Family', 'Source Addr', 'Destination Addr'],
    'connections',
    linuxConnection,
  ),
];
