import { MINUTE } from '@parapet/core';

export type VolatilityRow = Record<string, unknown>;

/** As `vol -r json` prints these rows. */
export function volatilityJson(rows: VolatilityRow[]): string {
  const whole = rows.map((row) => ({ ...row, __children: row.__children ?? [] }));
  return `\n${JSON.stringify(whole, null, 2)}\n`;
}

/** A row of `windows.pslist`. */
export function pslistRow(pid: number, parent: number, name: string, started: Date): VolatilityRow {
  return {
    CreateTime: started.toISOString().replace(/\.\d+Z/, '+00:00'),
    ExitTime: null,
    'File output': 'Disabled',
    Handles: null,
    ImageFileName: name.slice(0, 14),
    'Offset(V)': 0x8000_0000 + pid * 0x100,
    PID: pid,
    PPID: parent,
    SessionId: 0,
    Threads: 4,
    Wow64: false,
  };
}

const SYSTEM32 = 'C:\\Windows\\System32';
const TEMP = 'C:\\Users\\sam\\AppData\\Local\\Temp';

type Made = [pid: number, parent: number, name: string, commandLine: string | null];

const HEALTHY: Made[] = [
  [4, 0, 'System', null],
  [340, 4, 'smss.exe', '\\SystemRoot\\System32\\smss.exe'],
  [448, 436, 'csrss.exe', '%SystemRoot%\\system32\\csrss.exe'],
  [524, 436, 'wininit.exe', 'wininit.exe'],
  [660, 524, 'services.exe', `${SYSTEM32}\\services.exe`],
  [676, 524, 'lsass.exe', `${SYSTEM32}\\lsass.exe`],
  [812, 660, 'svchost.exe', `${SYSTEM32}\\svchost.exe -k DcomLaunch -p`],
  [3120, 3088, 'explorer.exe', 'C:\\Windows\\Explorer.EXE'],
  [4200, 3120, 'notepad.exe', `"${SYSTEM32}\\notepad.exe" notes.txt`],
];
const INTRUDERS: Made[] = [
  [5004, 3120, 'svchost.exe', `${SYSTEM32}\\svchost.exe`],
  [5120, 5004, 'scvhost.exe', `${TEMP}\\scvhost.exe`],
];

/**
 * The files of six plugins for a workstation, by name. It has a svchost.exe with the wrong parent, a
 * look-alike that talks to 203.0.113.66 and starts from a run key, and a header injected into Notepad.
 */
export function workstationFiles(booted: Date, { healthy = false } = {}): Record<string, string> {
  const processes = healthy ? HEALTHY : [...HEALTHY, ...INTRUDERS];
  const unlessHealthy = (row: VolatilityRow): VolatilityRow[] => (healthy ? [] : [row]);
  const socket = { Created: null, LocalAddr: '10.0.0.15', Offset: 0x9000_0000, Proto: 'TCPv4' };
  const listening = { ForeignAddr: '0.0.0.0', ForeignPort: 0, State: 'LISTENING' };
  const talking = { ForeignAddr: '203.0.113.66', ForeignPort: 443, State: 'ESTABLISHED' };
  const rows = {
    pslist: processes.map(([pid, parent, name], index) =>
      pslistRow(pid, parent, name, new Date(booted.getTime() + index * MINUTE)),
    ),
    cmdline: processes.map(([PID, , Process, Args]) => ({ Args, PID, Process })),
    netscan: [
      { ...socket, ...listening, LocalPort: 135, Owner: 'svchost.exe', PID: 812 },
      ...unlessHealthy({
        ...socket,
        ...talking,
        LocalPort: 49_812,
        Owner: 'scvhost.exe',
        PID: 5120,
      }),
    ],
    malfind: unlessHealthy({
      'End VPN': 0x1f_1fff,
      Hexdump: '"\n4d 5a 00 00 00 00 00 00 MZ......"',
      Notes: 'MZ header',
      PID: 4200,
      Process: 'notepad.exe',
      Protection: 'PAGE_EXECUTE_READWRITE',
      'Start VPN': 0x1f_0000,
      Tag: 'VadS',
    }),
    svcscan: [
      {
        Binary: `${SYSTEM32}\\svchost.exe -k DcomLaunch -p`,
        Display: 'DCOM Server Process Launcher',
        Name: 'DcomLaunch',
        Order: 1,
        PID: 812,
        Start: 'SERVICE_AUTO_START',
        State: 'SERVICE_RUNNING',
      },
    ],
    'registry.printkey': unlessHealthy({
      Data: `"${TEMP}\\scvhost.exe"`,
      'Hive Offset': 0xa000_0000,
      Key: '\\??\\C:\\Users\\sam\\ntuser.dat\\Software\\Microsoft\\Windows\\CurrentVersion\\Run',
      Name: 'Updater',
      Type: 'REG_SZ',
    }),
  };
  return Object.fromEntries(
    Object.entries(rows).map(([plugin, own]) => [`windows.${plugin}.json`, volatilityJson(own)]),
  );
}
