import { SEVERITIES } from '../alerts/severity';
import { pluralise } from '../format/numbers';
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

const listed = new Intl.ListFormat('en-GB');

/** The verdict's sentence: its gravest reason, the step that fell short, or all the steps. */
export function summaryOf(parts: readonly Judged[]): string {
  const verdict = verdictOf(parts);
  const steps = parts.flatMap((part) => part.steps);
  if (verdict === 'clean')
    return `Nothing found by ${listed.format(new Set(steps.map(({ name }) => name)))}`;
  if (verdict === 'inconclusive') {
    const short = steps.find(({ outcome }) => outcome !== 'finished');
    if (!short) return 'Inconclusive: no step has run';
    return `Inconclusive: ${short.name} did not finish${short.detail ? `. ${short.detail}` : ''}`;
  }
  const gravity = ({ severity }: Reason): number => SEVERITIES.indexOf(severity);
  const [chief, ...others] = parts
    .flatMap(({ reasons }) => reasons)
    .filter((reason) => gravity(reason) >= SEVERITIES.indexOf('medium'))
    .sort((a, b) => gravity(b) - gravity(a));
  const more = others.length > 0 ? ` (and ${pluralise(others.length, 'more reason')})` : '';
  return `${verdict === 'malicious' ? 'Malicious' : 'Suspicious'}: ${chief?.message.replace(/\.$/, '')}${more}`;
}
