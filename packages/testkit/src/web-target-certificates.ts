import 'reflect-metadata';
import { KeyObject, type webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import { DAY } from '@parapet/core';
import * as x509 from '@peculiar/x509';
import type { TlsIdentity } from './web-target';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

export interface TestCertificate {
  name: string;
  pem: string;
  keys: CryptoKeyPair;
}

export interface CertificateOptions {
  /** Without one, the certificate signs itself. */
  issuer?: TestCertificate;
  /** Negative for one that has expired. */
  daysLeft?: number;
  /** Another certificate's keys, to cross-sign it. */
  keys?: CryptoKeyPair;
}

async function issue(
  name: string,
  extensions: x509.Extension[],
  { issuer, daysLeft = 365, keys: givenKeys }: CertificateOptions,
): Promise<TestCertificate> {
  const keys = givenKeys ?? (await crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']));
  const certificate = await x509.X509CertificateGenerator.create({
    subject: `CN=${name}`,
    issuer: `CN=${issuer?.name ?? name}`,
    notBefore: new Date(Date.now() - 400 * DAY),
    notAfter: new Date(Date.now() + daysLeft * DAY),
    publicKey: keys.publicKey,
    signingKey: (issuer?.keys ?? keys).privateKey,
    signingAlgorithm: ALGORITHM,
    extensions,
  });
  return { name, keys, pem: `${certificate.toString('pem')}\n` };
}

export function issueAuthority(
  name: string,
  options: CertificateOptions = {},
): Promise<TestCertificate> {
  const extensions = [new x509.BasicConstraintsExtension(true, undefined, true)];
  return issue(name, extensions, { daysLeft: 3650, ...options });
}

/** A site's certificate, for a host name or an address. */
export function issueCertificate(
  host: string,
  options: CertificateOptions = {},
): Promise<TestCertificate> {
  const type = isIP(host) ? 'ip' : 'dns';
  return issue(host, [new x509.SubjectAlternativeNameExtension([{ type, value: host }])], options);
}

export function tlsIdentity(leaf: TestCertificate, ...chain: TestCertificate[]): TlsIdentity {
  const key = KeyObject.from(leaf.keys.privateKey as webcrypto.CryptoKey);
  return {
    key: key.export({ type: 'pkcs8', format: 'pem' }).toString(),
    cert: [leaf, ...chain].map(({ pem }) => pem).join(''),
  };
}
