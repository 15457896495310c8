import { STATUS_CODES } from 'node:http';
import { SECOND } from '@parapet/core';
import type { CertificateReport } from '../../../platform/outbound/certificates';
import type { OutboundRequest, OutboundResponse } from '../../../platform/outbound/door';
import { OutboundFailure } from '../../../platform/outbound/failure';
import { judgeCertificate } from './certificate';
import { outcome, type Outcome } from './outcome';
import { judgeSecurity } from './security';

export const CHECK_TIMEOUT = 10 * SECOND;
// Enough to see that a page flows. A longer one is cut off there, and still counts as up.
const MAX_PAGE_BYTES = 64 * 1024;
const HEADERS = { 'user-agent': 'Parapet (website monitor)', accept: 'text/html,*/*;q=0.8' };

export interface ProbePlan {
  url: string;
  ssl: boolean;
  security: boolean;
  signal?: AbortSignal;
}

/** A check that had nothing to judge is absent: no certificate was shown, or the site was down. */
export interface Probe {
  uptime: Outcome;
  ssl?: Outcome;
  security?: Outcome;
  certificateExpiresAt?: string;
}

/** One request serves all three checks. */
export async function probe(
  { url, ssl, security, signal }: ProbePlan,
  send: (request: OutboundRequest) => Promise<OutboundResponse>,
  now: Date,
): Promise<Probe> {
  const found: Omit<Probe, 'uptime'> = {};
  function onCertificate(report: CertificateReport): void {
    found.ssl = judgeCertificate(report, now);
    found.certificateExpiresAt = report.firstToExpire.expiresAt.toISOString();
  }

  const started = performance.now();
  try {
    const response = await send({
      url,
      signal,
      headers: HEADERS,
      timeoutMs: CHECK_TIMEOUT,
      maxBytes: MAX_PAGE_BYTES,
      onCertificate: ssl ? onCertificate : undefined,
    });
    const { status } = response;
    const answer = { statusCode: status, responseTime: Math.ceil(performance.now() - started) };
    if (status >= 400) {
      const errorMessage = `The server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
      return { ...found, uptime: outcome('uptime', 'critical', { ...answer, errorMessage }) };
    }
    if (security) found.security = judgeSecurity(response);
    return { ...found, uptime: outcome('uptime', 'ok', answer) };
  } catch (error) {
    if (!(error instanceof OutboundFailure)) throw error;
    return { ...found, uptime: outcome('uptime', 'critical', { errorMessage: error.message }) };
  }
}
