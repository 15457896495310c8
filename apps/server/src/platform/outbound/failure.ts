import { messageOf } from '@parapet/core';

export type FailureKind =
  | 'refused'
  | 'dns'
  | 'connection'
  | 'proxy'
  | 'tls'
  | 'old-tls'
  | 'certificate'
  | 'malformed'
  | 'redirect'
  | 'timeout';

/** A request that got no usable answer. Its message never quotes a URL's path or query. */
export class OutboundFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

const OLD_TLS: [FailureKind, string] = [
  'old-tls',
  'The server offers only versions of TLS older than 1.2',
];

const KNOWN_CAUSES: Record<string, [FailureKind, string]> = {
  ECONNREFUSED: ['connection', 'Connection refused: nothing is listening on that port'],
  ECONNRESET: ['connection', 'The server closed the connection before it had finished answering'],
  EPIPE: ['connection', 'The server closed the connection before reading the request'],
  ETIMEDOUT: ['connection', 'The connection timed out'],
  EHOSTUNREACH: ['connection', 'There is no route to the host'],
  ENETUNREACH: ['connection', "The host's network cannot be reached from here"],
  EADDRNOTAVAIL: ['connection', 'This machine has no address from which to reach the host'],
  EMFILE: ['connection', 'Parapet has run out of open files; raise its limit'],
  HPE_HEADER_OVERFLOW: ['malformed', "The response's headers are too large"],
  ERR_SSL_WRONG_VERSION_NUMBER: ['tls', 'The server does not speak HTTPS on that port'],
  ERR_SSL_UNSUPPORTED_PROTOCOL: OLD_TLS,
  ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION: OLD_TLS,
};

/** Puts an error of Node's into plain words. */
export function explain(error: unknown): OutboundFailure {
  if (error instanceof OutboundFailure) return error;
  const code = codeOf(error);
  const known = KNOWN_CAUSES[code];
  if (known) return new OutboundFailure(...known);
  const reason = error instanceof Error && 'reason' in error ? String(error.reason) : code;
  if (code.startsWith('HPE_')) {
    return new OutboundFailure('malformed', `The response is not valid HTTP (${reason})`);
  }
  if (code.startsWith('ERR_SSL_') || code === 'EPROTO') {
    return new OutboundFailure('tls', `The TLS handshake failed (${reason})`);
  }
  return new OutboundFailure('connection', `The connection failed (${code || messageOf(error)})`);
}
