import type { ReadContext } from '@parapet/engines';
import { FileFindings, type JudgedFile } from './file-findings';
import { scanFiles } from './file-scan';
import { gravestFirst, type ScanFinding, type Teller } from './findings';
import type { RuleNotRun } from './log-scan';
import type { ScannedFile } from './logs';
import { readAndPlan, type PlannedFile } from './plan';
import type { ScanRules } from './rules';
import type { Target } from './targets';

interface ScanOptions extends Omit<ReadContext, 'report'> {
  ignoreLogSources?: boolean;
  password?: string;
  timeLimit: number;
}

export interface ScanResult {
  logRecords: number;
  findings: ScanFinding[];
  /** The logs. */
  files: ScannedFile[];
  samples: JudgedFile[];
  notRun: RuleNotRun[];
  /** The paths of which nothing was scanned: those have not been found clean. */
  barren: string[];
  /** Files and folders that could not be opened. */
  unreadable: number;
}

export async function scanTargets(
  targets: readonly Target[],
  rules: ScanRules,
  lists: ReadonlyMap<string, string>,
  options: ScanOptions,
  teller: Teller,
): Promise<ScanResult> {
  const readsLogs = rules.sigma.length > 0 || lists.size > 0;
  // A YARA sweep would spend much of its time loading the readers of logs.
  const logs = readsLogs
    ? new (await import('./log-scan')).LogScan(rules.sigma, lists, options, teller)
    : undefined;
  const wanted = { logs, analysis: rules.hasBuiltIn || lists.size > 0, sweep: rules.hasOwnYara };
  const scanned = new Set<Target>();
  const files: ScannedFile[] = [];
  const toScan: PlannedFile[] = [];
  for (const target of targets) {
    for (const sentence of target.unreadable) teller.warn(sentence);
    const { read, planned } = await readAndPlan(target, wanted);
    if (read.some(({ records }) => records > 0)) scanned.add(target);
    for (const file of read) files.push(file);
    for (const file of planned) toScan.push(file);
  }

  const { findings = [], notRun = [] } = logs?.finish() ?? {};
  const found = new FileFindings(findings, lists, rules.hasBuiltIn);
  const samples: JudgedFile[] = [];
  for await (const result of scanFiles(toScan, rules.yara, lists, options, teller)) {
    const { file, reports } = result;
    const judged = found.add(result);
    const isFlagged = judged.verdict === 'suspicious' || judged.verdict === 'malicious';
    if (file.isStray && !isFlagged && result.matches.length === 0) continue;
    scanned.add(file.target);
    if (judged.shortfall) teller.warn(`${file.shown}: ${judged.shortfall}`);
    for (const { id, severity, message } of reports[0]?.reasons ?? [])
      if (id === 'name.mismatch' && severity === 'low') teller.warn(`${file.shown}: ${message}.`);
    samples.push(
      file.path === file.target.path && file.isAnalysed ? { ...judged, reports } : judged,
    );
  }

  // Among rotated logs one is often empty.
  const emptyIsHarmless = targets.some(({ isEmpty }) => !isEmpty);
  return {
    logRecords: files.reduce((sum, { records }) => sum + records, 0),
    findings: found.all.sort(gravestFirst),
    files,
    samples,
    notRun,
    unreadable: targets.reduce((sum, { unreadable }) => sum + unreadable.length, 0),
    barren: targets
      .filter((target) => !scanned.has(target) && !(target.isEmpty && emptyIsHarmless))
      .map(({ shown }) => shown),
  };
}
