import { pluralise } from '@parapet/core';
import { gradeCookies } from './cookie-grading';
import type { GradedResponse, Mark } from './grading';
import { gradeHeaders, gradeHsts } from './header-grading';
import { outcome, type Outcome } from './outcome';

const FULL_SCORE = 100;
const BONUSES_COUNT_FROM = 90;

const total = (marks: Mark[]): number => marks.reduce((sum, { points }) => sum + points, 0);

/** Passive: judges the headers and cookies of one response, by the points of MDN's Observatory. */
export function judgeSecurity(response: GradedResponse): Outcome {
  const underHsts = gradeHsts(response).points === 0;
  const marks = [...gradeHeaders(response), ...gradeCookies(response, underHsts)];
  const afterLosses = FULL_SCORE + total(marks.filter(({ points }) => points < 0));
  const score = afterLosses >= BONUSES_COUNT_FROM ? FULL_SCORE + total(marks) : afterLosses;
  const securityScore = Math.min(Math.max(score, 0), FULL_SCORE);

  const findings = marks.sort((a, b) => a.points - b.points).flatMap((mark) => mark.finding ?? []);
  const [worst, ...rest] = findings;
  if (!worst) return outcome('security', 'ok', { securityScore });
  const more = rest.length > 0 ? ` (and ${pluralise(rest.length, 'more finding')})` : '';
  return outcome('security', 'warning', {
    securityScore,
    findings,
    errorMessage: worst.problem + more,
  });
}
