import type { CheckFinding } from '@parapet/core';
import type { HopResponse } from '../../../platform/outbound/door';

export interface GradedResponse extends Pick<HopResponse, 'url' | 'headers'> {
  redirects: readonly Pick<HopResponse, 'url' | 'headers'>[];
}

/** What one test adds to the score. A loss always says what is wrong and how to fix it. */
export interface Mark {
  points: number;
  finding?: CheckFinding;
}

export const gain = (points: number): Mark => ({ points });

export function loss(points: number, problem: string, fix: string): Mark {
  return { points: -points, finding: { problem, fix } };
}
