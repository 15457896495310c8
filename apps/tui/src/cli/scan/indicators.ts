import { basename } from 'node:path';
import { MAX_EVIDENCE_EVENTS } from '@parapet/core';
import {
  fieldOf,
  IndicatorMatcher,
  observablesOf,
  type Cite,
  type Inspector,
  type ParsedEvent,
} from '@parapet/engines';
import { standingClaimsIn } from '../list-file';
import { indicatorFinding, type ScanFinding } from './findings';

const MAX_CITED_IN_ALL = 20_000;

/** The values to look for, each with the name of its list. Expired ones count: the logs may be old too. */
export async function readIndicators(
  paths: readonly string[],
  warn: (sentence: string) => void,
): Promise<Map<string, string>> {
  const lists = new Map<string, string>();
  for (const path of paths) {
    for (const claim of await standingClaimsIn(path, warn))
      if (claim.actionable !== false) lists.set(claim.value, basename(path));
  }
  return lists;
}

export class IndicatorInspector implements Inspector<ScanFinding[]> {
  private readonly matcher = new IndicatorMatcher();
  private readonly findings = new Map<string, ScanFinding>();
  private cited = 0;

  constructor(
    private readonly lists: ReadonlyMap<string, string>,
    private readonly cite: Cite,
  ) {
    for (const value of lists.keys()) this.matcher.add(value, 1);
  }

  see(event: ParsedEvent, position: number): void {
    if (this.lists.size === 0) return;
    const listed = observablesOf(event.fields).flatMap((observable) =>
      this.matcher.match(observable),
    );
    for (const value of new Set(listed)) {
      const time = String(fieldOf(event, '@timestamp'));
      const finding = this.findings.get(value) ?? this.begin(value, time);
      const { evidence, subjects } = finding;
      finding.count += 1;
      if (time < (finding.firstSeen ?? time)) finding.firstSeen = time;
      if (time > (finding.lastSeen ?? time)) finding.lastSeen = time;
      const hasRoom = evidence.length < MAX_EVIDENCE_EVENTS && this.cited < MAX_CITED_IN_ALL;
      if (!hasRoom && evidence.length > 0) continue;
      this.cited += 1;
      evidence.push(this.cite(event, position));
      const host = fieldOf(event, 'host.name');
      if (typeof host === 'string' && !subjects.includes(host)) subjects.push(host);
    }
  }

  finish(): ScanFinding[] {
    return [...this.findings.values()];
  }

  private begin(value: string, time: string): ScanFinding {
    const finding = { ...indicatorFinding(value, this.lists), firstSeen: time, lastSeen: time };
    this.findings.set(value, finding);
    return finding;
  }
}
