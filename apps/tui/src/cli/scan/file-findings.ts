import {
  MAX_EVIDENCE_EVENTS,
  summaryOf,
  verdictOf,
  type FileReport,
  type Judged,
  type Reason,
  type SampleVerdict,
  type YaraMatch,
} from '@parapet/core';
import { coveringValues } from '@parapet/engines';
import type { FileResult } from './file-scan';
import {
  indicatorFinding,
  isAtLeast,
  MAX_SUBJECTS,
  type FileEvidence,
  type ScanFinding,
} from './findings';

export interface JudgedFile {
  file: string;
  verdict: SampleVerdict;
  summary: string;
  /** Why it was not checked in full, whatever the verdict. */
  shortfall: string | null;
  /** Only of a file that was named, since a folder's would fill the memory. */
  reports?: FileReport[];
}

type Heading = Pick<ScanFinding, 'rule' | 'ruleId' | 'severity'> & Partial<ScanFinding>;

/** Such as `mail.eml/invoice.zip/invoice.js`. */
function placeOf(report: FileReport, reports: FileReport[], shown: string): string {
  const parent = report.parent === null ? undefined : reports[report.parent];
  return parent ? `${placeOf(parent, reports, shown)}/${report.name}` : shown;
}

/** Gathers what was found in files by rule, check and indicator, beside the findings in logs. */
export class FileFindings {
  private readonly byKey = new Map<string, ScanFinding>();
  private readonly lastFile = new Map<ScanFinding, FileEvidence['file']>();

  constructor(
    private readonly inLogs: readonly ScanFinding[],
    private readonly lists: ReadonlyMap<string, string>,
    /** The analysers' own checks count among the built-in rules. */
    private readonly withChecks: boolean,
  ) {
    for (const finding of inLogs)
      if (finding.ruleId.startsWith('ioc:')) this.byKey.set(`${finding.ruleId} high`, finding);
  }

  get all(): ScanFinding[] {
    return [...new Set([...this.inLogs, ...this.byKey.values()])];
  }

  add({ file, matches, reports, failure }: FileResult): JudgedFile {
    const parts = reports.map((report): Judged => {
      const place = { file: placeOf(report, reports, file.shown), sha256: report.sha256 };
      const reasons = [
        ...report.matches.map((match) => this.addMatch(match, place)),
        ...this.addChecks(report, place),
        ...this.addListed(report, place),
      ];
      return { reasons, steps: report.steps };
    });
    if (reports.length === 0) {
      const reasons = matches.map((match) => this.addMatch(match, { file: file.shown }));
      parts.push({
        reasons,
        steps: failure ? [] : [{ name: 'YARA', outcome: 'finished', detail: null }],
      });
    }
    if (failure)
      parts.unshift({
        reasons: [],
        steps: [{ name: 'The scan', outcome: 'failed', detail: failure }],
      });
    const stepsAlone = parts.map(({ steps }) => ({ steps, reasons: [] }));
    const shortfall = verdictOf(stepsAlone) === 'clean' ? null : summaryOf(stepsAlone);
    return { file: file.shown, verdict: verdictOf(parts), summary: summaryOf(parts), shortfall };
  }

  private addMatch({ patterns, ...match }: YaraMatch, place: FileEvidence): Reason {
    const { rule, ruleId, severity, author } = match;
    return this.count({ rule, ruleId, severity, author }, { ...place, patterns });
  }

  private addChecks({ reasons }: FileReport, place: FileEvidence): Reason[] {
    if (!this.withChecks) return [];
    return reasons
      .filter(({ step, severity }) => step !== 'YARA' && isAtLeast(severity, 'medium'))
      .map(({ id, message, severity, techniques }) =>
        this.count({ rule: message, ruleId: id, severity, techniques }, { ...place, message }),
      );
  }

  private addListed(report: FileReport, place: FileEvidence): Reason[] {
    const { md5, sha1, sha256, imphash, values } = report;
    const own = [md5, sha1, sha256, imphash].flatMap((value) =>
      value ? { value, offset: null } : [],
    );
    const inside = values.filter(({ listedBy }) => listedBy.length > 0);
    return [...own, ...inside].flatMap(({ value, offset }) =>
      coveringValues(value)
        .filter((listed) => this.lists.has(listed))
        .map((listed) =>
          this.count(indicatorFinding(listed, this.lists), { ...place, value, offset }),
        ),
    );
  }

  private count(heading: Heading, evidence: FileEvidence): Reason {
    const { rule, ruleId, severity } = heading;
    const key = `${ruleId} ${severity}`;
    const finding = this.byKey.get(key) ?? {
      count: 0,
      author: null,
      techniques: [],
      subjects: [],
      firstSeen: null,
      lastSeen: null,
      evidence: [],
      ...heading,
    };
    this.byKey.set(key, finding);
    if (this.lastFile.get(finding) !== evidence.file) {
      this.lastFile.set(finding, evidence.file);
      finding.count += 1;
      if (finding.subjects.length < MAX_SUBJECTS) finding.subjects.push(evidence.file);
    }
    if (finding.evidence.length < MAX_EVIDENCE_EVENTS) finding.evidence.push(evidence);
    return { id: ruleId, step: '', severity, message: rule, category: null, techniques: [] };
  }
}
