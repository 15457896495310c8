import { ago, badge, quantity, severityBadge, text, type Column } from '@parapet/api-client';
import {
  defang,
  MAX_EVIDENCE_EVENTS,
  SEVERITIES,
  type SecurityEvent,
  type Severity,
  type YaraMatch,
} from '@parapet/core';
import type { SigmaFinding, SigmaRule } from '@parapet/engines';

export const MAX_SUBJECTS = 100;

/** How the parts of a scan speak to its user. */
export interface Teller {
  warn: (sentence: string) => void;
  progress: (text: string) => void;
}

export interface FileEvidence {
  file: string;
  sha256?: string;
  patterns?: YaraMatch['patterns'];
  message?: string;
  value?: string;
  offset?: number | null;
}

/** All that one rule, or one indicator, found. */
export interface ScanFinding {
  rule: string;
  ruleId: string;
  severity: Severity;
  count: number;
  author: string | null;
  techniques: string[];
  /** The hosts, or else the users or addresses, or the files, that it concerns. */
  subjects: string[];
  /** Null for what was found only in files. */
  firstSeen: string | null;
  lastSeen: string | null;
  evidence: (SecurityEvent | FileEvidence)[];
}

export const FINDING_COLUMNS: Column<ScanFinding>[] = [
  { title: 'Severity', cell: ({ severity }) => badge(severityBadge(severity)) },
  { title: 'Rule', cell: ({ rule }) => text(rule), priority: 'main' },
  { title: 'Records', cell: ({ count }) => quantity(count) },
  { title: 'Concerns', cell: ({ subjects }) => text(subjects.join(', ')), narrowest: 12 },
  { title: 'Last', cell: ({ lastSeen }) => ago(lastSeen), priority: 'low' },
  { title: 'Author', cell: ({ author }) => text(author), narrowest: 10 },
];

export const isAtLeast = (severity: Severity, least: Severity): boolean =>
  SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(least);

export function gravestFirst(a: ScanFinding, b: ScanFinding): number {
  const gravity = SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity);
  return gravity || b.count - a.count || a.rule.localeCompare(b.rule);
}

export function findingOfRule(rule: SigmaRule, bySubject: readonly SigmaFinding[]): ScanFinding {
  const times = bySubject
    .flatMap(({ first, last }) => [first, last])
    .sort((a, b) => Date.parse(a) - Date.parse(b));
  // Each subject's first event comes before any subject's second.
  const evidence = bySubject
    .flatMap((finding) => finding.evidence.map((event, place) => ({ event, place })))
    .sort((a, b) => a.place - b.place)
    .slice(0, MAX_EVIDENCE_EVENTS)
    .map(({ event }) => event)
    .sort((a, b) => Date.parse(a['@timestamp']) - Date.parse(b['@timestamp']));
  return {
    rule: rule.title,
    ruleId: rule.id,
    severity: rule.severity,
    count: bySubject.reduce((sum, { count }) => sum + count, 0),
    author: rule.author ?? null,
    techniques: rule.techniques,
    subjects: bySubject
      .map(({ subject }) => Object.values(subject).join(' '))
      .filter(Boolean)
      .slice(0, MAX_SUBJECTS),
    firstSeen: times[0] ?? '',
    lastSeen: times.at(-1) ?? '',
    evidence,
  };
}

export function indicatorFinding(value: string, lists: ReadonlyMap<string, string>): ScanFinding {
  return {
    rule: `Indicator ${defang(value)}, of ${lists.get(value)}`,
    ruleId: `ioc:${value}`,
    severity: 'high',
    count: 0,
    author: null,
    techniques: [],
    subjects: [],
    firstSeen: null,
    lastSeen: null,
    evidence: [],
  };
}
