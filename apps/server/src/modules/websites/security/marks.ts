import type { CheckFinding } from '@parapet/core';

const FULL_SCORE = 100;
const BONUSES_COUNT_FROM = 90;
const NAMES_SHOWN = 3;
const MAX_NAME_LENGTH = 80;

/** What one test adds to the score. A loss always says what is wrong and how to fix it. */
export interface Mark {
  points: number;
  finding?: CheckFinding;
}

export const gain = (points: number): Mark => ({ points });

export function loss(points: number, problem: string, fix: string): Mark {
  return { points: -points, finding: { problem, fix } };
}

/** A finding that the Observatory does not charge for. */
export const remark = (problem: string, fix: string): Mark => loss(0, problem, fix);

export const worstFirst = (marks: Mark[]): Mark[] => marks.toSorted((a, b) => a.points - b.points);

/** One test costs points once, however many weaknesses it lists. */
export function chargeWorst(losses: Mark[]): Mark[] {
  return worstFirst(losses).map((mark, rank) => (rank === 0 ? mark : { ...mark, points: 0 }));
}

const total = (marks: Mark[]): number => marks.reduce((sum, { points }) => sum + points, 0);

export function scoreOf(marks: Mark[]): number {
  const afterLosses = FULL_SCORE + total(marks.filter(({ points }) => points < 0));
  const score = afterLosses >= BONUSES_COUNT_FROM ? FULL_SCORE + total(marks) : afterLosses;
  return Math.min(Math.max(score, 0), FULL_SCORE);
}

/** The site chooses these names, so a finding quotes only a few, and short. */
export function someOf(names: Iterable<string>): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, NAMES_SHOWN).map((name) => name.slice(0, MAX_NAME_LENGTH));
  const more = distinct.length - shown.length;
  return shown.join(', ') + (more > 0 ? ` and ${more} more` : '');
}
