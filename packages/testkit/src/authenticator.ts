import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import type { PasskeyAnswer } from '@parapet/core';
import { isoCBOR } from '@simplewebauthn/server/helpers';

const USER_PRESENT = 0x01;
const USER_VERIFIED = 0x04;
const HAS_CREDENTIAL = 0x40;

interface Ceremony {
  origin: string;
  verified?: boolean;
}

const sha256 = (data: string | Buffer): Buffer => createHash('sha256').update(data).digest();
const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url');

/** One passkey in software, for server tests. The browser suite uses Chromium's own. */
export class SoftwarePasskey {
  private readonly id = randomBytes(16);
  private readonly keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });

  create({ challenge }: { challenge: string }, ceremony: Ceremony): PasskeyAnswer {
    const { x = '', y = '' } = this.keys.publicKey.export({ format: 'jwk' });
    const coseKey = new Map<number, number | Uint8Array>([
      [1, 2],
      [3, -7],
      [-1, 1],
      [-2, Buffer.from(x, 'base64url')],
      [-3, Buffer.from(y, 'base64url')],
    ]);
    const credential = [
      Buffer.alloc(16),
      Buffer.of(0, this.id.length),
      this.id,
      isoCBOR.encode(coseKey),
    ];
    const attestation = new Map<string, string | Uint8Array | Map<string, string>>([
      ['fmt', 'none'],
      ['attStmt', new Map()],
      [
        'authData',
        Buffer.concat([this.authenticatorData(ceremony, HAS_CREDENTIAL), ...credential]),
      ],
    ]);
    return this.answer({
      clientDataJSON: text(this.clientData('create', challenge, ceremony)),
      attestationObject: text(isoCBOR.encode(attestation)),
    });
  }

  assert({ challenge }: { challenge: string }, ceremony: Ceremony): PasskeyAnswer {
    const [clientData, data] = [
      this.clientData('get', challenge, ceremony),
      this.authenticatorData(ceremony),
    ];
    return this.answer({
      clientDataJSON: text(clientData),
      authenticatorData: text(data),
      signature: text(
        sign('sha256', Buffer.concat([data, sha256(clientData)]), this.keys.privateKey),
      ),
    });
  }

  private answer(response: PasskeyAnswer['response']): PasskeyAnswer {
    return { id: text(this.id), rawId: text(this.id), type: 'public-key', response };
  }

  private clientData(kind: string, challenge: string, { origin }: Ceremony): Buffer {
    return Buffer.from(JSON.stringify({ type: `webauthn.${kind}`, challenge, origin }));
  }

  // The signature counter stays at zero, as that of a synced passkey does.
  private authenticatorData({ origin, verified = true }: Ceremony, extraFlags = 0): Buffer {
    const flags = USER_PRESENT | (verified ? USER_VERIFIED : 0) | extraFlags;
    return Buffer.concat([sha256(new URL(origin).hostname), Buffer.of(flags, 0, 0, 0, 0)]);
  }
}
