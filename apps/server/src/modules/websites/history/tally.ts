import {
  DAY,
  HOUR,
  TIMING_PHASES,
  type LatencyPoint,
  type MonitoringLog,
  type Timings,
} from '@parapet/core';

export const STEP_LENGTHS = { hour: HOUR, day: DAY };
export type Step = keyof typeof STEP_LENGTHS;

/** Many checks in a few numbers. Times are of the checks that were answered, added up. */
export interface Tally {
  from: number;
  checks: number;
  failures: number;
  answered: number;
  total: number;
  min: number;
  max: number;
  /** In the order of `TIMING_PHASES`; null for monitors that have none. */
  phases: number[] | null;
}

/** The hour and the day that are still running. */
export type Tallies = Record<Step, Tally>;

type Check = Pick<MonitoringLog, 'status' | 'responseTime' | 'timings'>;

export const toTenths = (milliseconds: number): number => Math.round(milliseconds * 10) / 10;

export function emptyTally(from: number): Tally {
  return { from, checks: 0, failures: 0, answered: 0, total: 0, min: 0, max: 0, phases: null };
}

export function withCheck(tally: Tally, { status, responseTime, timings }: Check): Tally {
  const counted = {
    ...tally,
    checks: tally.checks + 1,
    failures: tally.failures + Number(status === 'critical'),
  };
  if (responseTime === null) return counted;
  return {
    ...counted,
    answered: tally.answered + 1,
    total: tally.total + responseTime,
    min: tally.answered > 0 ? Math.min(tally.min, responseTime) : responseTime,
    max: Math.max(tally.max, responseTime),
    phases:
      timings &&
      TIMING_PHASES.map((phase, index) => toTenths((tally.phases?.[index] ?? 0) + timings[phase])),
  };
}

/** Adds a check to its hour and its day, in UTC, starting either afresh when it has ended. */
export function tallyCheck(tallies: Tallies | null, check: Check, at: number): Tallies {
  const added = (step: Step): Tally => {
    const from = at - (at % STEP_LENGTHS[step]);
    return withCheck(tallies?.[step].from === from ? tallies[step] : emptyTally(from), check);
  };
  return { hour: added('hour'), day: added('day') };
}

export function latencyPoint({ from, checks, failures, answered, ...sums }: Tally): LatencyPoint {
  const counts = { from: new Date(from).toISOString(), checks, failures };
  if (answered === 0) return { ...counts, min: null, mean: null, max: null, timings: null };
  const { min, max, total, phases } = sums;
  const means = phases?.map((sum, index) => [TIMING_PHASES[index], toTenths(sum / answered)]);
  const timings = means ? (Object.fromEntries(means) as Timings) : null;
  return { ...counts, min, max, mean: toTenths(total / answered), timings };
}
