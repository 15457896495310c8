import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import * as tls from 'node:tls';
import { reportOn, type CertificateReport } from './certificates';
import type { Deadline } from './deadline';
import { OutboundFailure } from './failure';

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

function parsed(pem: string): X509Certificate[] {
  try {
    return [new X509Certificate(pem)];
  } catch {
    // OpenSSL passes over a damaged certificate too.
    return [];
  }
}

/** The authorities that Parapet trusts: Node's, and the operator's own. */
export class Trust {
  private readonly extra: string[];
  private context?: tls.SecureContext;
  private authorities?: X509Certificate[];

  constructor(extraPem = '') {
    this.extra = extraPem.match(PEM_CERTIFICATE) ?? [];
  }

  /**
   * A full handshake every time, never a resumed one, so that a renewal is seen at once. Nothing is
   * sent over a connection that fails verification, but its certificate is still reported.
   */
  async secure(
    socket: Socket,
    host: string,
    deadline: Deadline,
    onCertificate?: (report: CertificateReport) => void,
  ): Promise<tls.TLSSocket> {
    // Building a context costs several handshakes.
    this.context ??= tls.createSecureContext(this.extra.length > 0 ? { ca: this.everyPem() } : {});
    const secured = deadline.own(
      tls.connect({
        socket,
        host,
        servername: isIP(host) ? undefined : host.replace(/\.$/, ''),
        secureContext: this.context,
        rejectUnauthorized: false,
      }),
    );
    await deadline.waitFor('the TLS handshake', () => once(secured, 'secureConnect'));
    if (secured.authorized && !onCertificate) return secured;

    const leaf = secured.getPeerX509Certificate();
    if (!leaf) throw new OutboundFailure('certificate', 'The server sent no certificate');
    const report = reportOn(leaf, {
      host,
      errorCode: secured.authorized ? null : String(secured.authorizationError),
      trusted: (this.authorities ??= this.everyPem().flatMap(parsed)),
    });
    onCertificate?.(report);
    if (report.fault) throw new OutboundFailure('certificate', report.fault.message);
    return secured;
  }

  private everyPem(): string[] {
    return [...tls.rootCertificates, ...this.extra];
  }
}
