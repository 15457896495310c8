import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import * as tls from 'node:tls';
import { reportOn, type CertificateReport } from './certificates';
import type { Deadline } from './deadline';
import { OutboundFailure } from './failure';

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
const PRIVATE_TRUSTS_KEPT = 1000;

/** Passes over a damaged certificate, as OpenSSL does. */
export function certificatesIn(pem: string): X509Certificate[] {
  return (pem.match(PEM_CERTIFICATE) ?? []).flatMap((one) => {
    try {
      return new X509Certificate(one);
    } catch {
      return [];
    }
  });
}

export interface CertificatePolicy {
  /** Goes on over a connection that fails verification. */
  acceptAny?: boolean;
  /** Told of the certificate, valid or not. */
  onCertificate?: (report: CertificateReport) => void;
  /** A valid certificate with this fingerprint is not worth a report, which takes time. */
  knownFingerprint?: string | null;
}

/** A set of authorities: Node's and the operator's own, or one site's. */
export class Trust {
  private static readonly privateTrusts = new Map<string, Trust>();
  private readonly extra: X509Certificate[];
  private context?: tls.SecureContext;
  private authorities?: X509Certificate[];

  constructor(
    extraPem = '',
    private readonly roots = tls.rootCertificates,
  ) {
    this.extra = certificatesIn(extraPem);
  }

  static only(pem: string): Trust {
    const kept = Trust.privateTrusts;
    const trust = kept.get(pem) ?? new Trust(pem, []);
    if (kept.set(pem, trust).size > PRIVATE_TRUSTS_KEPT) kept.clear();
    return trust;
  }

  /**
   * A full handshake every time, never a resumed one, so that a renewal is seen at once. Nothing is
   * sent over a connection that fails verification, but its certificate is still reported.
   */
  async secure(
    socket: Socket,
    host: string,
    deadline: Deadline,
    { acceptAny, onCertificate, knownFingerprint }: CertificatePolicy = {},
  ): Promise<tls.TLSSocket> {
    let fingerprint: string | undefined;
    const secured = deadline.own(
      tls.connect({
        socket,
        host,
        servername: isIP(host) ? undefined : host.replace(/\.$/, ''),
        // Building a context costs several handshakes.
        secureContext: (this.context ??= this.newContext()),
        rejectUnauthorized: false,
        checkServerIdentity(name, certificate) {
          fingerprint = certificate.fingerprint256;
          return tls.checkServerIdentity(name, certificate);
        },
      }),
    );
    // To check the host name Node would describe the whole chain, a fifth of the handshake's cost.
    secured.getPeerCertificate = secured.getPeerCertificate.bind(
      secured,
      false,
    ) as typeof secured.getPeerCertificate;
    await deadline.waitFor('the TLS handshake', () => once(secured, 'secureConnect'));
    if (secured.authorized && (!onCertificate || fingerprint === knownFingerprint)) return secured;

    const leaf = secured.getPeerX509Certificate();
    if (!leaf) throw new OutboundFailure('certificate', 'The server sent no certificate');
    const report = reportOn(leaf, {
      host,
      protocol: secured.getProtocol() ?? 'unknown',
      errorCode: secured.authorized ? null : String(secured.authorizationError),
      trusted: this.allAuthorities(),
    });
    onCertificate?.(report);
    if (report.fault && !acceptAny) throw new OutboundFailure('certificate', report.fault.message);
    return secured;
  }

  /** Does now what the first handshake would, which would count in its response time. */
  prepare(): void {
    this.context ??= this.newContext();
    this.allAuthorities();
  }

  private allAuthorities(): X509Certificate[] {
    return (this.authorities ??= [...this.roots.flatMap(certificatesIn), ...this.extra]);
  }

  private newContext(): tls.SecureContext {
    const isNodesOwn = this.extra.length === 0 && this.roots.length > 0;
    return tls.createSecureContext(
      isNodesOwn ? {} : { ca: [...this.roots, ...this.extra.map(String)] },
    );
  }
}
