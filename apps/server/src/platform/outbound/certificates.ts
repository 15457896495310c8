import type { X509Certificate } from 'node:crypto';

export interface CertificateSummary {
  subject: string;
  issuer: string;
  /** The issuer's organisation, which outlasts the intermediates that it rotates through. */
  authority: string;
  validFrom: Date;
  expiresAt: Date;
  fingerprint: string;
}

export type CertificateFaultKind =
  'expired' | 'not-yet-valid' | 'wrong-host' | 'self-signed' | 'missing-issuer' | 'untrusted';

export interface CertificateFault {
  kind: CertificateFaultKind;
  message: string;
}

export interface CertificateReport {
  leaf: CertificateSummary;
  /** The hosts that the leaf is for. */
  names: string[];
  /** From the leaf towards a trusted authority. */
  path: CertificateSummary[];
  protocol: string;
  /** Of the certificates from the leaf to a trusted authority, the first to expire. */
  firstToExpire: CertificateSummary;
  fault: CertificateFault | null;
}

const MAX_NAME_LENGTH = 200;
const MAX_NAMES = 100;

// A self-made certificate may lack a subject, which Node's types do not admit.
function nameIn(distinguishedName: string | undefined = '', parts = ['CN']): string {
  const values = parts.map(
    (part) => new RegExp(`^${part}=(.*)$`, 'm').exec(distinguishedName)?.[1],
  );
  const name = values.find(Boolean) ?? distinguishedName;
  return name.replaceAll('\n', ', ').replaceAll('\\,', ',').slice(0, MAX_NAME_LENGTH);
}

function hostsOf({ subjectAltName = '' }: X509Certificate): string[] {
  const hosts = [...subjectAltName.matchAll(/(?:^|, )(?:DNS|IP Address):([^\s,]{1,253})/g)];
  return hosts.slice(0, MAX_NAMES).flatMap(([, host]) => host ?? []);
}

const expiryOf = (certificate: X509Certificate): number => Date.parse(certificate.validTo);

function summarise(certificate: X509Certificate): CertificateSummary {
  return {
    subject: nameIn(certificate.subject),
    issuer: nameIn(certificate.issuer),
    authority: nameIn(certificate.issuer, ['O', 'CN']),
    validFrom: new Date(certificate.validFrom),
    expiresAt: new Date(expiryOf(certificate)),
    fingerprint: certificate.fingerprint256,
  };
}

function issuerAmong(
  candidates: readonly X509Certificate[],
  certificate: X509Certificate,
): X509Certificate | undefined {
  return candidates
    .filter((issuer) => certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey))
    .sort((a, b) => expiryOf(b) - expiryOf(a))[0];
}

/** Trusted authorities come first, as they do for OpenSSL, so a stale extra certificate is left out. */
function pathFrom(leaf: X509Certificate, trusted: readonly X509Certificate[]): X509Certificate[] {
  const served: X509Certificate[] = [];
  for (let next = leaf.issuerCertificate; next; next = next.issuerCertificate) served.push(next);

  const path = [leaf];
  for (let last = leaf; last.subject !== last.issuer;) {
    const unused = (certificate: X509Certificate): boolean => !path.includes(certificate);
    const issuer =
      issuerAmong(trusted.filter(unused), last) ?? issuerAmong(served.filter(unused), last);
    if (!issuer) break;
    path.push((last = issuer));
  }
  return path;
}

/** "The certificate", or its name when it is not the site's own. */
export function nameFirstToExpire({
  leaf,
  firstToExpire,
}: Pick<CertificateReport, 'leaf' | 'firstToExpire'>): string {
  return firstToExpire.fingerprint === leaf.fingerprint
    ? 'The certificate'
    : `The issuing certificate "${firstToExpire.subject}"`;
}

export const dayOf = (time: Date): string => time.toISOString().slice(0, 10);

export interface Verification {
  host: string;
  protocol: string;
  /** OpenSSL's or Node's code, or null when the certificate was accepted. */
  errorCode: string | null;
  trusted: readonly X509Certificate[];
}

export function reportOn(leaf: X509Certificate, verification: Verification): CertificateReport {
  const { host, protocol, errorCode, trusted } = verification;
  const path = pathFrom(leaf, trusted);
  const top = summarise(path.at(-1) ?? leaf);
  const soonest = path.reduce((a, b) => (expiryOf(b) < expiryOf(a) ? b : a));
  const report = {
    leaf: summarise(leaf),
    names: hostsOf(leaf),
    path: path.map(summarise),
    protocol,
    firstToExpire: summarise(soonest),
  };
  const faulty = (kind: CertificateFaultKind, message: string): CertificateReport => ({
    ...report,
    fault: { kind, message },
  });

  switch (errorCode) {
    case null:
      return { ...report, fault: null };
    case 'CERT_HAS_EXPIRED':
      return faulty(
        'expired',
        `${nameFirstToExpire(report)} expired on ${dayOf(report.firstToExpire.expiresAt)}`,
      );
    case 'CERT_NOT_YET_VALID':
      return faulty('not-yet-valid', 'The certificate is not valid yet');
    case 'ERR_TLS_CERT_ALTNAME_INVALID':
      return faulty('wrong-host', `The certificate is for "${report.leaf.subject}", not ${host}`);
    case 'DEPTH_ZERO_SELF_SIGNED_CERT':
      return faulty('self-signed', 'The certificate is self-signed, so it is not trusted');
    case 'SELF_SIGNED_CERT_IN_CHAIN':
      return faulty('untrusted', `The certificate's authority, "${top.subject}", is not trusted`);
    case 'UNABLE_TO_VERIFY_LEAF_SIGNATURE':
    case 'UNABLE_TO_GET_ISSUER_CERT':
    case 'UNABLE_TO_GET_ISSUER_CERT_LOCALLY':
      return faulty(
        'missing-issuer',
        `The certificate chain is incomplete: its issuer "${top.issuer}" was not sent and is not a trusted authority`,
      );
    default:
      return faulty('untrusted', `The certificate could not be verified (${errorCode})`);
  }
}
