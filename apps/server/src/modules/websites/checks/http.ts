import { STATUS_CODES } from 'node:http';
import { pluralise, SECOND, statusRange, type WebsiteSettings } from '@parapet/core';
import type { CertificateReport } from '../../../platform/outbound/certificates';
import type { OutboundRequest, OutboundResponse, Passage } from '../../../platform/outbound/door';
import { OutboundFailure } from '../../../platform/outbound/failure';
import { inspectSecurity, MAX_INSPECTED_BYTES, type SecurityReport } from '../security/inspect';
import { judgeCertificate, judgeOldProtocol } from './certificate';
import {
  FAMILIES,
  judgeAnswer,
  outcome,
  type Outcome,
  type Probe,
  type ProbePlan,
} from './outcome';
import { pageProblem, readsPage } from './page-conditions';

// Enough to see that a page flows. A longer one is cut off there, and still counts as up.
const GLIMPSED_BYTES = 64 * 1024;
const MAX_SEARCHED_BYTES = 2_000_000;
const USUAL_HEADERS = { 'user-agent': 'Parapet (website monitor)', accept: 'text/html,*/*;q=0.8' };

function headersOf({
  headers,
  body,
  authMethod,
  authUser,
  authSecret,
}: WebsiteSettings): Record<string, string> {
  const sent: Record<string, string> = { ...USUAL_HEADERS };
  if (body)
    sent['content-type'] = /^\s*[[{]/.test(body) ? 'application/json' : 'text/plain; charset=utf-8';
  for (const [name, value] of Object.entries(headers)) sent[name.toLowerCase()] = value;
  if (authMethod === 'bearer') sent.authorization = `Bearer ${authSecret}`;
  if (authMethod === 'basic')
    sent.authorization = `Basic ${Buffer.from(`${authUser}:${authSecret}`).toString('base64')}`;
  return sent;
}

function requestOf({ site, signal }: ProbePlan): OutboundRequest {
  return {
    url: site.url,
    method: site.method,
    headers: headersOf(site),
    body: site.body || undefined,
    maxRedirects: site.maxRedirects,
    family: FAMILIES[site.ipFamily],
    authority: site.caCertificate,
    acceptAny: !site.verifyTls,
    timeoutMs: site.timeout * SECOND,
    maxBytes: readsPage(site) ? MAX_SEARCHED_BYTES : GLIMPSED_BYTES,
    signal,
  };
}

function statusProblem({ acceptedStatuses }: WebsiteSettings, status: number): string | null {
  if (acceptedStatuses.map(statusRange).some(([low, high]) => status >= low && status <= high))
    return null;
  const answer = `The server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  return status < 400 ? `${answer}, not ${acceptedStatuses.join(' or ')}` : answer;
}

function judgeSecurity({ score, grade, findings }: SecurityReport): Outcome {
  const marks = { securityScore: score, securityGrade: grade, findings };
  const [worst, ...rest] = findings;
  if (!worst) return outcome('security', 'ok', marks);
  const more = rest.length > 0 ? ` (and ${pluralise(rest.length, 'more finding')})` : '';
  return outcome('security', 'warning', { ...marks, errorMessage: worst.problem + more });
}

/** Its further requests share what is left of the check's time, and never fail the check. */
async function inspect(
  request: OutboundRequest,
  response: OutboundResponse,
  passage: Passage,
  endsAt: number,
): Promise<SecurityReport> {
  const again = (changes: Partial<OutboundRequest>): Promise<OutboundResponse | null> =>
    passage
      .request({ ...request, ...changes, timeoutMs: Math.max(endsAt - performance.now(), 1) })
      .catch((error: unknown) => {
        if (error instanceof OutboundFailure) return null;
        throw error;
      });

  const isCutOff = 'start' in response.body && request.method === 'GET';
  const whole =
    isCutOff || request.method === 'HEAD'
      ? await again({ method: 'GET', maxBytes: MAX_INSPECTED_BYTES })
      : null;
  return inspectSecurity(
    whole?.status === response.status ? whole : response,
    ({ url, method = 'GET', headers, follow }) =>
      again({
        url,
        method,
        headers: { ...USUAL_HEADERS, ...headers },
        body: undefined,
        authority:
          new URL(url).hostname === new URL(request.url).hostname ? request.authority : undefined,
        maxRedirects: follow ? undefined : 0,
        maxBytes: 0,
      }),
  );
}

/** Gives the availability check, and adds to `found` what the two inspections find. */
export async function probeHttp(
  plan: ProbePlan,
  passage: Passage,
  found: Omit<Probe, 'uptime'>,
): Promise<Outcome> {
  const { site, ssl } = plan;
  function onCertificate(report: CertificateReport): void {
    found.ssl = judgeCertificate(report, site, plan.now);
    found.certificate = report;
  }

  const request = requestOf(plan);
  const askedAt = performance.now();
  const response = await passage
    .request({
      ...request,
      onCertificate: ssl ? onCertificate : undefined,
      knownFingerprint: ssl === 'if-changed' ? plan.knownFingerprint : null,
    })
    .catch((error: unknown) => {
      if (ssl && error instanceof OutboundFailure && error.kind === 'old-tls')
        found.ssl ??= judgeOldProtocol(error.message);
      throw error;
    });
  const { status: statusCode, address, timings } = response;
  const answer = { askedAt, answeredAt: performance.now(), statusCode, address, timings };
  const problem = statusProblem(site, statusCode) ?? pageProblem(site, response);
  if (plan.security && !problem) {
    found.securityReport = await inspect(request, response, passage, askedAt + request.timeoutMs);
    found.security = judgeSecurity(found.securityReport);
  }
  return judgeAnswer(site, { ...answer, problem });
}
