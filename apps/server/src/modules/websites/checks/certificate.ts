import { DAY, pluralise, type CheckFinding } from '@parapet/core';
import {
  dayOf,
  nameFirstToExpire,
  type CertificateFaultKind,
  type CertificateReport,
} from '../../../platform/outbound/certificates';
import { outcome, type Outcome } from './outcome';

const WARNING_WITHIN_DAYS = 30;
const CRITICAL_WITHIN_DAYS = 7;

const RENEW = 'Renew the certificate, and serve the chain that comes with the new one.';
const TRUST =
  'Get a certificate from a trusted authority. If the authority is your own, name its certificate in NODE_EXTRA_CA_CERTS.';

const FIXES: Record<CertificateFaultKind, string> = {
  expired: RENEW,
  'not-yet-valid': "Check the clocks of Parapet's machine and of the certificate's issuer.",
  'wrong-host': 'Serve a certificate that lists this host name.',
  'self-signed': TRUST,
  untrusted: TRUST,
  'missing-issuer':
    "Serve the intermediate certificates after the site's own. If the issuer is your own authority, name its certificate in NODE_EXTRA_CA_CERTS.",
};

function expiryFinding(report: CertificateReport, daysLeft: number): CheckFinding {
  const day = dayOf(report.firstToExpire.expiresAt);
  const left = daysLeft < 1 ? 'less than a day' : pluralise(Math.floor(daysLeft), 'day');
  const when = daysLeft < 0 ? `expired on ${day}` : `expires on ${day}, in ${left}`;
  return { problem: `${nameFirstToExpire(report)} ${when}`, fix: RENEW };
}

export function judgeCertificate(report: CertificateReport, now: Date): Outcome {
  const { fault, firstToExpire } = report;
  const daysLeft = (firstToExpire.expiresAt.getTime() - now.getTime()) / DAY;
  const findings = fault ? [{ problem: fault.message, fix: FIXES[fault.kind] }] : [];
  if (daysLeft <= WARNING_WITHIN_DAYS && fault?.kind !== 'expired') {
    findings.push(expiryFinding(report, daysLeft));
  }
  if (findings.length === 0) return outcome('ssl', 'ok', {});
  return outcome('ssl', fault || daysLeft <= CRITICAL_WITHIN_DAYS ? 'critical' : 'warning', {
    findings,
    errorMessage: findings.map(({ problem }) => problem).join('. '),
  });
}
