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
export type DumpFindings = Findings<'matches' | 'values' | 'extractedFiles' | 'profile'>;

/** From Volatility's output. */
export type MachineFindings = Findings<'networkConnections' | 'registryKeys'>;

export type AllFindings = Pick<MemoryAnalysisRow, 'scanned' | 'machine' | 'command'>;

type Conclusion = Pick<
  MemoryAnalysisRow,
  'verdict' | 'summary' | 'exploitDetected' | 'maliciousProcessCount'
>;

const CVE = /\bCVE-(\d{4})-(\d{4,})/i;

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

export function detailOf(row: MemoryAnalysisRow): MemoryAnalysisDetail {
  const { scanned, machine, exploitDetected, summary } = row;
  const processes = processesOf(row);
  return {
    ...row,
    exploitDetails: exploitDetected ? { description: summary, cve: cveOf(row) } : null,
    processes,
    maliciousProcesses: processes.filter(isFlagged),
    networkConnections: machine?.networkConnections ?? [],
    registryKeys: machine?.registryKeys ?? [],
    extractedFiles: scanned?.extractedFiles ?? [],
    profile: scanned?.profile ?? null,
    reasons: judgedOf(row).flatMap(({ reasons }) => reasons),
    steps: judgedOf(row).flatMap(({ steps }) => steps),
    matches: scanned?.matches ?? [],
    values: scanned?.values ?? [],
    details: [...(scanned?.details ?? []), ...(machine?.details ?? [])],
  };
}
