import {
  summaryOf,
  verdictOf,
  type Judged,
  type MemoryAnalysisDetail,
  type MemoryProcess,
} from '@parapet/core';
import type { MemoryAnalysisRow } from './memory.entity';

type Findings<Field extends keyof MemoryAnalysisDetail> = Pick<
  MemoryAnalysisDetail,
  Field | 'reasons' | 'steps' | 'details' | 'processes'
>;

/** From the built-in scan of the dump's bytes. */
export type DumpFindings = Findings<'matches' | 'values' | 'extractedFiles' | 'profile'> & {
  /** Of the YARA rules that it ran. Absent if no scan has finished. */
  rulesVersion?: string;
};

/** Where the events of each dataset are stored, and their digest if there are any. */
export type Streams = Record<string, { stream: string; digest?: string }>;

/** From Volatility's output. */
export type MachineFindings = Findings<'networkConnections' | 'registryKeys'> & {
  streams: Streams;
};

export type AllFindings = Pick<MemoryAnalysisRow, 'scanned' | 'machine' | 'command'>;

type Conclusion = Pick<
  MemoryAnalysisRow,
  'verdict' | 'summary' | 'exploitDetected' | 'maliciousProcessCount'
>;

const CVE = /\bCVE-(\d{4})-(\d{4,})/i;

/** What an earlier scan found stands, but no longer as clean. */
export function failedScan(earlier: DumpFindings | null | undefined, detail: string): DumpFindings {
  const lists = { reasons: [], details: [], processes: [], matches: [], values: [] };
  const steps = [{ name: 'The scan', outcome: 'failed', detail } as const];
  return { ...lists, extractedFiles: [], profile: null, ...earlier, steps };
}

export function judgedOf({ scanned, machine, command }: AllFindings): Judged[] {
  return [scanned, machine, command && { reasons: [], steps: [command] }].filter((part) => !!part);
}

export function processesOf({ scanned, machine }: AllFindings): MemoryProcess[] {
  return machine?.processes.length ? machine.processes : (scanned?.processes ?? []);
}

const isFlagged = ({ reasons }: MemoryProcess): boolean =>
  ['suspicious', 'malicious'].includes(verdictOf([{ reasons, steps: [] }]));

export function conclusionOf(findings: AllFindings): Conclusion {
  const verdict = verdictOf(judgedOf(findings));
  return {
    verdict,
    summary: summaryOf(judgedOf(findings)),
    exploitDetected: verdict === 'malicious',
    maliciousProcessCount: processesOf(findings).filter(isFlagged).length,
  };
}

function cveOf({ scanned }: AllFindings): string | null {
  const said = scanned?.matches.flatMap(({ rule, description, tags }) => [rule, description, tags]);
  const [, year, number] = CVE.exec(said?.join(' ').replaceAll('_', '-') ?? '') ?? [];
  return year ? `CVE-${year}-${number}` : null;
}

export function detailOf(row: MemoryAnalysisRow, rulesVersion: string): MemoryAnalysisDetail {
  const { scanned, machine, exploitDetected, summary } = row;
  const processes = processesOf(row);
  return {
    ...row,
    rulesChanged: (scanned?.rulesVersion ?? rulesVersion) !== rulesVersion,
    exploitDetails: exploitDetected ? { description: summary, cve: cveOf(row) } : null,
    processes,
    maliciousProcesses: processes.filter(isFlagged),
    networkConnections: machine?.networkConnections ?? [],
    registryKeys: machine?.registryKeys ?? [],
    extractedFiles: scanned?.extractedFiles ?? [],
    profile: scanned?.profile ?? null,
    query: machine && `memory.dump.id:${row.dumpId}`,
    reasons: judgedOf(row).flatMap(({ reasons }) => reasons),
    steps: judgedOf(row).flatMap(({ steps }) => steps),
    matches: scanned?.matches ?? [],
    values: scanned?.values ?? [],
    details: [...(scanned?.details ?? []), ...(machine?.details ?? [])],
  };
}
