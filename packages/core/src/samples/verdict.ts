import type { AnalysisStep, Reason } from './report';
import type { SampleVerdict } from './terms';

export interface Judged {
  reasons: readonly Reason[];
  steps: readonly AnalysisStep[];
}

/** Of a file with all that it holds, or of a dump. */
export function verdictOf(parts: readonly Judged[]): SampleVerdict {
  const severities = new Set(parts.flatMap(({ reasons }) => reasons.map((r) => r.severity)));
  if (severities.has('critical') || severities.has('high')) return 'malicious';
  if (severities.has('medium')) return 'suspicious';
  const steps = parts.flatMap((part) => part.steps);
  const allFinished = steps.length > 0 && steps.every(({ outcome }) => outcome === 'finished');
  return allFinished ? 'clean' : 'inconclusive';
}
