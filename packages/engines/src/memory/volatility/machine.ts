import { pluralise, type AnalysisStep, type Detail, type Reason } from '@parapet/core';
import type { Machine } from '../findings';
import { compilesCode } from '../regions';
import { tableOf } from '../tables';
import type { InjectedRegion, VolatilityOutput, VolatilityRecords } from './output';
import { ProcessTable, type TreeProcess } from './process-tree';
import { judgeLinuxProcess, labelOf, windowsJudge } from './system-processes';

const RUN_KEY = /\\(?:Run|RunOnce|RunOnceEx|RunServices|RunServicesOnce)(?:\\|$)/i;
const ODD_FOLDER = /\\(?:Temp|Users\\Public|Downloads|\$Recycle\.Bin)\\|%te?mp%/i;
const SCRIPTED =
  /\b(?:powershell|pwsh)\b.{0,200}\s[-/]e(?:c|nc\w*)?\s|\b(?:mshta|regsvr32|rundll32)\b.{0,200}https?:|%comspec%/i;
// Defender emulates code, and the others hold .NET or a script engine.
const MAKES_CODE = /^(?:msmpeng|powershell|pwsh|searchapp|searchui|smartscreen|firefox|javaw?)\b/i;

/** From all outputs, without the rows that several plugins, or two runs of one, both gave. */
export function recordsOf<Kind extends keyof VolatilityRecords>(
  outputs: readonly VolatilityOutput[],
  kind: Kind,
): VolatilityRecords[Kind][] {
  const all = outputs.flatMap((output) => (output[kind] ?? []) as VolatilityRecords[Kind][]);
  return [...new Map(all.map((record) => [JSON.stringify(record), record])).values()];
}

export function systemOf(outputs: readonly VolatilityOutput[]): Machine['operatingSystem'] {
  const plugin = outputs.find(({ records }) => records > 0)?.plugin;
  if (!plugin) return null;
  return plugin.startsWith('linux') ? 'Linux' : 'Windows';
}

function injectionReason(process: TreeProcess, regions: InjectedRegion[]): Reason[] {
  if (regions.length === 0) return [];
  const kind = { step: 'Injected regions', category: 'injection', techniques: ['T1055'] };
  const loaded = regions.find(({ beginsAsExecutable }) => beginsAsExecutable);
  if (loaded) {
    const message = `${labelOf(process)} holds an injected executable, in memory that belongs to no file, at ${loaded.start ?? 'an unknown address'}`;
    return [{ id: 'process.injected-executable', severity: 'high', message, ...kind }];
  }
  const isUsual = compilesCode(process.name) || MAKES_CODE.test(process.name);
  const found = `${labelOf(process)} has ${pluralise(regions.length, 'region')} of code that may be injected`;
  const message = isUsual ? `${found}; usual in a program that compiles code` : found;
  return [{ id: 'process.injected-code', severity: isUsual ? 'low' : 'medium', message, ...kind }];
}

function autostartReason(what: string, technique: string, command: string | null): Reason[] {
  if (command === null) return [];
  const isScripted = SCRIPTED.test(command);
  if (!isScripted && !ODD_FOLDER.test(command)) return [];
  const why = isScripted
    ? 'a hidden or fetched command'
    : 'a program in a temporary, public or download folder';
  return [
    {
      id: isScripted ? 'autostart.scripted' : 'autostart.odd-folder',
      step: 'Services and run keys',
      severity: 'medium',
      message: `${what} starts ${why}: ${command.slice(0, 300)}`,
      category: 'persistence',
      techniques: [technique],
    },
  ];
}

const plainWords = (constant: string | null): string | null =>
  constant
    ?.replace(/^SERVICE_/, '')
    .replaceAll('_', ' ')
    .toLowerCase() ?? null;

function detailsOf(outputs: readonly VolatilityOutput[]): Detail[] {
  return [
    ...tableOf(
      'volatility.injections',
      'Injected regions',
      ['PID', 'Process', 'Start', 'End', 'Protection', 'First bytes'],
      recordsOf(outputs, 'injections').map((one) => [
        one.pid,
        one.process,
        one.start,
        one.end,
        one.protection,
        one.firstBytes,
      ]),
    ),
    ...tableOf(
      'volatility.services',
      'Services',
      ['Name', 'PID', 'Start', 'State', 'Runs'],
      recordsOf(outputs, 'services').map((one) => [
        one.display && one.display !== one.name ? `${one.name} (${one.display})` : one.name,
        one.pid,
        plainWords(one.start),
        plainWords(one.state),
        [one.binary, one.library].filter(Boolean).join(', with ') || null,
      ]),
    ),
    ...tableOf(
      'volatility.history',
      'Shell history',
      ['Time', 'PID', 'Command'],
      recordsOf(outputs, 'history').map(({ at, pid, command }) => [at, pid, command]),
    ),
    ...tableOf(
      'volatility.libraries',
      'Loaded libraries',
      ['PID', 'Process', 'Start', 'Bytes', 'Path'],
      recordsOf(outputs, 'libraries').map((one) => [
        one.pid,
        one.process,
        one.base,
        one.size,
        one.path,
      ]),
    ),
  ];
}

function stepOf({ plugin, records, skipped }: VolatilityOutput): AnalysisStep[] {
  if (plugin === null) return [];
  const name = `Volatility's ${plugin}`;
  if (records === 0 && /\.ps/.test(plugin)) {
    const detail = 'It listed no process, so it could not read the dump';
    return [{ name, outcome: 'failed', detail }];
  }
  const lost = skipped > 0 ? `, and ${skipped} that could not be read` : '';
  return [
    { name, outcome: lost ? 'partial' : 'finished', detail: pluralise(records, 'row') + lost },
  ];
}

/** Joins and judges the outputs for one dump. They may have come in any order. */
export function machineOf(outputs: readonly VolatilityOutput[]): Machine {
  const operatingSystem = systemOf(outputs);
  const table = new ProcessTable(outputs);
  const tree = table.tree();
  const judge = operatingSystem === 'Linux' ? judgeLinuxProcess : windowsJudge(tree);
  const injected = new Map<TreeProcess | undefined, InjectedRegion[]>();
  for (const region of recordsOf(outputs, 'injections')) {
    const owner = table.find(region.pid, region.process);
    if (!injected.get(owner)?.push(region)) injected.set(owner, [region]);
  }
  const processes = tree.map((process) => {
    const { parent: _, ...listed } = process;
    const reasons = [...judge(process), ...injectionReason(process, injected.get(process) ?? [])];
    return { ...listed, reasons };
  });
  const registryKeys = recordsOf(outputs, 'registry');
  return {
    operatingSystem,
    processes,
    networkConnections: recordsOf(outputs, 'connections').map((connection) => {
      const { createdAt: _, ...shown } = connection;
      return shown;
    }),
    registryKeys,
    details: detailsOf(outputs),
    reasons: [
      ...processes.flatMap(({ reasons }) => reasons),
      ...recordsOf(outputs, 'services').flatMap(({ name, binary, library }) =>
        [binary, library].flatMap((one) =>
          autostartReason(`The service ${name}`, 'T1543.003', one),
        ),
      ),
      ...registryKeys
        .filter(({ key }) => RUN_KEY.test(key))
        .flatMap(({ name, data }) => autostartReason(`The run key ${name}`, 'T1547.001', data)),
    ],
    steps: outputs.flatMap(stepOf),
  };
}
