import {
  crashDump,
  limeDump,
  LINUX_BANNER,
  minidump,
  peHeaders,
  rawDump,
  utf16,
  WINDOWS_BUILD,
  workstationFiles,
} from '@parapet/engines/making-dumps';
import { VILLAINS } from '../logs/cast';

const PAGE = 0x1000;
const DESK = 'demo-sales-07';

function notepadDump(): Buffer {
  const start = 0x7ff6_0000_0000n;
  return minidump({
    pid: 4200,
    modules: [{ path: 'C:\\Windows\\System32\\notepad.exe', start, size: PAGE }],
    regions: [
      { start: 0x1f_0000n, access: 'rwx', bytes: rawDump(PAGE, [[0, peHeaders()]]) },
      { start, access: 'r-x', bytes: rawDump(PAGE, [[0, peHeaders()]]) },
    ],
  });
}

/** By name, each dump before its attachments. The healthy one is last. */
export function demoDumps(booted: Date, healthyName: string): [string, Buffer | string][] {
  const desk = rawDump(64 * PAGE, [
    [2 * PAGE, WINDOWS_BUILD],
    [16 * PAGE, peHeaders()],
    [24 * PAGE, utf16(`https://${VILLAINS.commandServer}/tasks`)],
  ]);
  const till = rawDump(64 * PAGE, [[4 * PAGE, LINUX_BANNER]]);
  return [
    [`${DESK}.dmp`, crashDump(desk)],
    ...Object.entries(workstationFiles(booted)).map(([name, json]): [string, string] => [
      `${DESK}.${name}`,
      json,
    ]),
    ['demo-notepad.dmp', notepadDump()],
    [healthyName, limeDump([{ start: PAGE, bytes: till }])],
  ];
}
