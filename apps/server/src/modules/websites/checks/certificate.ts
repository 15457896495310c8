import {
  CERTIFICATE_CRITICAL_DAYS,
  CERTIFICATE_WARNING_DAYS,
  DAY,
  pluralise,
  type CheckFinding,
  type CheckOptions,
  type SiteCertificate,
} from '@parapet/core';
import {
  dayOf,
  nameFirstToExpire,
  type CertificateFaultKind,
  type CertificateReport,
} from '../../../platform/outbound/certificates';
import { outcome, type Outcome } from './outcome';

const RENEW = 'Renew the certificate, and serve the chain that comes with the new one.';
const TRUST =
  "Get a certificate from a trusted authority. If the authority is your own, give its certificate in the site's settings.";

const FIXES: Record<CertificateFaultKind, string> = {
  expired: RENEW,
  'not-yet-valid': "Check the clocks of Parapet's machine and of the certificate's issuer.",
  'wrong-host': 'Serve a certificate that lists this host name.',
  'self-signed': TRUST,
  untrusted: TRUST,
  'missing-issuer':
    "Serve the intermediate certificates after the site's own. If the issuer is your own authority, give its certificate in the site's settings.",
};

function expiryFinding(report: CertificateReport, daysLeft: number): CheckFinding {
  const day = dayOf(report.firstToExpire.expiresAt);
  const left = daysLeft < 1 ? 'less than a day' : pluralise(Math.floor(daysLeft), 'day');
  const when = daysLeft < 0 ? `expired on ${day}` : `expires on ${day}, in ${left}`;
  return { problem: `${nameFirstToExpire(report)} ${when}`, fix: RENEW };
}

/** Such a server ends the handshake before it has shown a certificate. */
export function judgeOldProtocol(problem: string): Outcome {
  const findings = [
    { problem, fix: 'Turn on TLS 1.2 and 1.3: browsers refuse the older versions.' },
  ];
  return outcome('ssl', 'critical', { findings, errorMessage: problem });
}

/** With verification off, only the expiry counts. */
export function judgeCertificate(
  report: CertificateReport,
  { verifyTls }: CheckOptions,
  now: Date,
): Outcome {
  const { firstToExpire } = report;
  const fault = verifyTls ? report.fault : null;
  const daysLeft = (firstToExpire.expiresAt.getTime() - now.getTime()) / DAY;
  const findings = fault ? [{ problem: fault.message, fix: FIXES[fault.kind] }] : [];
  if (daysLeft <= CERTIFICATE_WARNING_DAYS && fault?.kind !== 'expired') {
    findings.push(expiryFinding(report, daysLeft));
  }
  if (findings.length === 0) return outcome('ssl', 'ok', {});
  return outcome('ssl', fault || daysLeft <= CERTIFICATE_CRITICAL_DAYS ? 'critical' : 'warning', {
    findings,
    errorMessage: findings.map(({ problem }) => problem).join('. '),
  });
}

export function certificateOf(
  found: CertificateReport,
  log: Pick<SiteCertificate, 'checkedAt' | 'status' | 'findings'>,
): SiteCertificate {
  return {
    checkedAt: log.checkedAt,
    status: log.status,
    findings: log.findings,
    protocol: found.protocol,
    trusted: found.fault === null,
    expiresAt: found.firstToExpire.expiresAt.toISOString(),
    names: found.names,
    chain: found.path.map(({ subject, issuer, validFrom, expiresAt, fingerprint }) => ({
      subject,
      issuer,
      fingerprint,
      validFrom: validFrom.toISOString(),
      expiresAt: expiresAt.toISOString(),
    })),
  };
}
