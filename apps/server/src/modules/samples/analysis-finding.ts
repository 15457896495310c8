import {
  huntForIndicator,
  ruleDetector,
  SEVERITIES,
  type AlertCategory,
  type FileReport,
  type Reason,
  type SecurityEvent,
} from '@parapet/core';
import type { Finding } from '../alerts/finding';
import type { AnalysisRow } from './analysis.entity';

export const ANALYSIS_DETECTOR = 'malware-analysis';

const MAX_REASONS_TOLD = 5;
const OWN_CATEGORIES = ['ransomware', 'phishing'] as const;

const gravity = ({ severity }: Pick<Reason, 'severity'>): number => SEVERITIES.indexOf(severity);

/** Those that bear on the verdict, the gravest first. */
export function weighty(reasons: readonly Reason[]): Reason[] {
  return reasons
    .filter((reason) => gravity(reason) >= gravity({ severity: 'medium' }))
    .sort((a, b) => gravity(b) - gravity(a));
}

function categoryOf({ threatCategory, malicious }: AnalysisRow): AlertCategory {
  const own = OWN_CATEGORIES.find((category) => threatCategory.includes(category));
  return own ?? (malicious ? 'malware' : 'suspicious');
}

/** The rule that gave the gravest reason answers for the alert, so that its own figures count it. */
function detectorOf([chief]: readonly Reason[], files: readonly FileReport[]): string {
  const match = files.flatMap(({ matches }) => matches).find(({ ruleId }) => ruleId === chief?.id);
  return match ? ruleDetector(match.ruleId) : ANALYSIS_DETECTOR;
}

/** The alert is the file's, whatever it is called. `reasons` are weighty. */
export function analysisFinding(
  row: AnalysisRow,
  reasons: readonly Reason[],
  { files, evidence }: { files: FileReport[]; evidence: SecurityEvent[] },
  now: string,
): Finding {
  const { organisationId, classification, fileName, sha256, malicious, confidence } = row;
  const messages = [...new Set(reasons.map(({ message }) => message.replace(/\.$/, '')))];
  const more = messages.length - MAX_REASONS_TOLD;
  const sentences = [
    ...messages.slice(0, MAX_REASONS_TOLD),
    more > 0 && `The analysis has ${more} more`,
    sha256 && `Its SHA-256 is ${sha256}`,
    evidence.length > 0 && 'Stored events hold its hash, or that of a file in it',
  ];
  return {
    organisationId,
    classification,
    detector: detectorOf(reasons, files),
    key: sha256 ?? row.id,
    // Finding the same again is no news, and must not reopen what was closed.
    batchId: [...new Set(reasons.map(({ id }) => id))].sort().join('\n'),
    title: `${malicious ? 'Malicious' : 'Suspicious'} file ${fileName}`,
    description: `${sentences.filter(Boolean).join('. ')}.`,
    severity: reasons[0]?.severity ?? 'medium',
    category: categoryOf(row),
    count: 1,
    firstSeen: now,
    lastSeen: now,
    target: fileName,
    signature: sha256,
    confidence,
    query: sha256 && huntForIndicator({ type: 'sha256', ioc: sha256 }),
    tags: row.threatCategory,
    techniques: [...new Set(reasons.flatMap(({ techniques }) => techniques))],
    evidence,
  };
}
