import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { messageOf } from '@parapet/core';
import { StartupError } from './startup-error';

export interface TlsIdentity {
  cert: Buffer;
  key: Buffer;
}

export function readTlsIdentity(certFile?: string, keyFile?: string): TlsIdentity | undefined {
  if (!certFile && !keyFile) return undefined;
  if (!certFile || !keyFile)
    throw new StartupError('Set both PARAPET_TLS_CERT and PARAPET_TLS_KEY');
  try {
    const identity = { cert: readFileSync(certFile), key: readFileSync(keyFile) };
    createSecureContext(identity);
    return identity;
  } catch (error) {
    throw new StartupError(
      `PARAPET_TLS_CERT and PARAPET_TLS_KEY must be a PEM certificate and its key: ${messageOf(error)}`,
    );
  }
}
