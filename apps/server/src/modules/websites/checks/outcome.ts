import {
  formatDuration,
  TIMING_PHASES,
  type CheckStatus,
  type CheckType,
  type MonitoringLog,
  type Timings,
  type WebsiteSettings,
} from '@parapet/core';
import type { CertificateReport } from '../../../platform/outbound/certificates';
import type { Connected } from '../../../platform/outbound/door';
import { toTenths } from '../history/tally';
import type { SecurityReport } from '../security/inspect';

/** What one check found: a monitoring log, less the site and the time. */
export type Outcome = Omit<
  MonitoringLog,
  'id' | 'organisationId' | 'websiteId' | 'websiteName' | 'checkedAt'
>;

/** The checks that run beside availability. */
export interface Inspections {
  /** `if-changed` judges a certificate only when it is not the one last seen. */
  ssl: boolean | 'if-changed';
  security: boolean;
}

export interface ProbePlan extends Inspections {
  site: WebsiteSettings;
  knownFingerprint?: string | null;
  now: Date;
  signal?: AbortSignal;
}

/** A check that had nothing to judge is absent: no certificate was shown, or the site was down. */
export interface Probe {
  uptime: Outcome;
  /** No answer came at all, so the fault may lie in Parapet's own link. */
  unreached?: boolean;
  ssl?: Outcome;
  certificate?: CertificateReport;
  security?: Outcome;
  securityReport?: SecurityReport;
}

export function outcome(
  checkType: CheckType,
  status: CheckStatus,
  found: Partial<Outcome>,
): Outcome {
  return {
    checkType,
    status,
    responseTime: null,
    timings: null,
    address: null,
    statusCode: null,
    securityScore: null,
    securityGrade: null,
    errorMessage: null,
    findings: [],
    ...found,
  };
}

export const failure = (errorMessage: string): Outcome =>
  outcome('uptime', 'critical', { errorMessage });

export const outcomesOf = ({ uptime, ssl, security }: Probe): Outcome[] =>
  [uptime, ssl, security].filter((found) => found !== undefined);

export interface Answer extends Partial<Connected> {
  /** By `performance.now()`. */
  askedAt: number;
  answeredAt: number;
  statusCode?: number;
  /** What is wrong with it, if anything. */
  problem?: string | null;
}

/** The availability check of a target that answered. */
export function judgeAnswer({ latencyLimit }: WebsiteSettings, answer: Answer): Outcome {
  const { address = null, statusCode = null, timings: exact } = answer;
  const responseTime = Math.ceil(answer.answeredAt - answer.askedAt);
  const slow =
    latencyLimit !== null && responseTime > latencyLimit
      ? `The answer took ${formatDuration(responseTime)}, over the limit of ${formatDuration(latencyLimit)}`
      : null;
  const errorMessage = answer.problem ?? slow;
  const timings = exact
    ? (Object.fromEntries(TIMING_PHASES.map((phase) => [phase, toTenths(exact[phase])])) as Timings)
    : null;
  return outcome('uptime', errorMessage ? 'critical' : 'ok', {
    responseTime,
    timings,
    address,
    statusCode,
    errorMessage,
  });
}

const MAX_QUOTED_LENGTH = 120;

/** Something that the target said, fit to be stored in a message. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  if (text.length <= MAX_QUOTED_LENGTH) return text;
  return `${text.slice(0, MAX_QUOTED_LENGTH).replace(/\p{Cs}$/u, '')}…`;
}

export const FAMILIES = { any: undefined, ipv4: 4, ipv6: 6 } as const;
