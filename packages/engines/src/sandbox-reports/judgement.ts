import type { AnalysisStep, Reason, Severity } from '@parapet/core';
import type { ReportShape } from './report-shape';

export const DETONATION_STEP = 'Detonation';
export const TOP_SCORE = 10;
// Where both products' own pages turn amber and red.
const SUSPICIOUS_FROM = 4;
const MALICIOUS_FROM = 7;
const GRAVE_SIGNATURE_FROM = 3;
const MAX_SIGNATURES = 500;
const TECHNIQUE = /^T\d{4}(?:\.\d{3})?$/;

const BY_STATUS = new Map<string | undefined, Severity>([
  ['malicious', 'high'],
  ['suspicious', 'medium'],
  ['clean', 'low'],
  ['undetected', 'low'],
]);

export const scoreOf = ({ malscore, info }: ReportShape): number | undefined =>
  malscore ?? info.score;

/** The sandbox's own word, or else its score. Undefined if it gives neither. */
function severityOf(report: ReportShape): Severity | undefined {
  const [stated, score] = [BY_STATUS.get(report.malstatus?.toLowerCase()), scoreOf(report)];
  if (stated || score === undefined) return stated;
  if (score >= MALICIOUS_FROM) return 'high';
  return score >= SUSPICIOUS_FROM ? 'medium' : 'low';
}

function reason(id: string, severity: Severity, message: string, more?: Partial<Reason>): Reason {
  return { id, step: DETONATION_STEP, severity, message, category: null, techniques: [], ...more };
}

/** Harmless programs set off signatures too, so none weighs more than the sandbox's verdict. */
function signatureReasons({ signatures, ttps }: ReportShape, ceiling: Severity): Reason[] {
  return signatures
    .toSorted((a, b) => (b.severity ?? 0) - (a.severity ?? 0))
    .slice(0, MAX_SIGNATURES)
    .map(({ name = 'unnamed', description, severity = 0, categories, ttp }) => {
      const mapped = ttps.filter(({ signature }) => signature === name);
      const techniques = [...ttp, ...mapped.flatMap((one) => [...one.ttps, ...one.ttp])];
      const slight = severity > 1 ? 'low' : 'info';
      const weight = severity >= GRAVE_SIGNATURE_FROM ? ceiling : slight;
      return reason(`sandbox.signature.${name}`, weight, description ?? name, {
        category: categories[0] ?? null,
        techniques: [...new Set(techniques)].filter((id) => TECHNIQUE.test(id)),
      });
    });
}

export function reasonsOf(product: string, report: ReportShape): Reason[] {
  const families = new Set(report.detections.flatMap((family) => family ?? []));
  const severity = severityOf(report);
  const score = scoreOf(report);
  const says = [
    BY_STATUS.has(report.malstatus?.toLowerCase()) && `calls it ${report.malstatus?.toLowerCase()}`,
    score !== undefined && `scores it ${Number(score.toFixed(1))} on a scale of ${TOP_SCORE}`,
  ];
  return [
    ...[...families].map((family) =>
      reason(`sandbox.family.${family}`, 'high', `${product} knows it as ${family}`, {
        category: family,
      }),
    ),
    ...(severity && severity !== 'low'
      ? [reason('sandbox.verdict', severity, `${product} ${says.filter(Boolean).join(' and ')}`)]
      : []),
    ...signatureReasons(report, severity ?? 'medium'),
  ];
}

/** A sample that never started has not been shown to be harmless. */
export function stepOf(product: string, report: ReportShape): AnalysisStep {
  const [error] = report.debug.errors;
  const ended = (outcome: AnalysisStep['outcome'], detail: string | null): AnalysisStep => ({
    name: DETONATION_STEP,
    outcome,
    detail,
  });
  if (report.malstatus?.toLowerCase() === 'failed')
    return ended('failed', error ?? `${product} says that the run failed`);
  if (report.behavior.processes.length === 0)
    return ended('failed', error ?? `${product} saw no process, so the sample may not have run`);
  if (error) return ended('partial', error);
  if (!severityOf(report)) return ended('partial', `${product} gives no verdict or score`);
  return ended('finished', null);
}
