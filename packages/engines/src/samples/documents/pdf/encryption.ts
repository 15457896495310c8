import { createCipheriv, createDecipheriv, createHash } from 'node:crypto';
import type { Dictionary, Value } from './syntax';

// ISO 32000-2, 7.6.4: what a password is padded with, and so what an empty one becomes.
const PADDING = Buffer.from(
  '28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a',
  'hex',
);
const EMPTY = Buffer.alloc(0);

export type Decrypt = (bytes: Buffer, id: number, generation: number) => Buffer;

const hash = (name: string, ...parts: Buffer[]): Buffer =>
  createHash(name).update(Buffer.concat(parts)).digest();

/** OpenSSL 3 no longer offers it. */
function rc4(key: Buffer, bytes: Buffer): Buffer {
  const state = Buffer.from(Array.from({ length: 256 }, (_, index) => index));
  let other = 0;
  const mix = (index: number, extra: number): number => {
    const own = state.readUInt8(index);
    other = (other + own + extra) & 255;
    state[index] = state.readUInt8(other);
    state[other] = own;
    return (own + state.readUInt8(index)) & 255;
  };
  for (let index = 0; index < 256; index++) mix(index, key.readUInt8(index % key.length));
  other = 0;
  return Buffer.from(bytes.map((byte, at) => byte ^ state.readUInt8(mix((at + 1) & 255, 0))));
}

function aesBlocks(key: Buffer, start: Buffer, blocks: Buffer): Buffer {
  return createDecipheriv(`aes-${key.length * 8}-cbc`, key, start)
    .setAutoPadding(false)
    .update(blocks);
}

function aes(key: Buffer, bytes: Buffer): Buffer {
  if (bytes.length < 32) return EMPTY;
  const padded = aesBlocks(key, bytes.subarray(0, 16), bytes.subarray(16));
  return padded.subarray(0, Math.max(0, padded.length - (padded.at(-1) ?? 0)));
}

function saltedHash(salt: Buffer, revision: number): Buffer {
  let key = hash('sha256', salt);
  for (let round = 0, last = 0; revision > 5 && (round < 64 || last > round - 32); round++) {
    const mixed = createCipheriv('aes-128-cbc', key.subarray(0, 16), key.subarray(16, 32)).update(
      Buffer.alloc(key.length * 64, key),
    );
    const choice = mixed.subarray(0, 16).reduce((sum, byte) => sum + byte) % 3;
    [key, last] = [hash(`sha${256 + choice * 128}`, mixed), mixed.at(-1) ?? 0];
  }
  return key.subarray(0, 32);
}

/**
 * For a PDF that opens with no password, as statements that only forbid editing do.
 * Undefined if it needs one.
 */
export function decrypterOf(settings: Dictionary, fileId: Value | undefined): Decrypt | undefined {
  const bytesOf = (value: Value | undefined): Buffer => (Buffer.isBuffer(value) ? value : EMPTY);
  const numberOf = (key: string, otherwise: number): number => {
    const value = settings.get(key);
    return typeof value === 'number' ? value : otherwise;
  };
  const [revision, user] = [numberOf('R', 0), bytesOf(settings.get('U'))];
  if (settings.get('Filter') !== 'Standard' || revision < 2 || user.length < 32) return undefined;
  const [filters, chosen] = [settings.get('CF'), settings.get('StmF')];
  const filter = filters instanceof Map && typeof chosen === 'string' && filters.get(chosen);
  const method = filter instanceof Map ? filter.get('CFM') : undefined;
  if (revision >= 4 && (!method || settings.get('StrF') !== chosen)) return undefined;

  if (revision >= 5) {
    const wrapped = bytesOf(settings.get('UE')).subarray(0, 32);
    const opens = saltedHash(user.subarray(32, 40), revision).equals(user.subarray(0, 32));
    if (!opens || wrapped.length < 32) return undefined;
    const key = aesBlocks(saltedHash(user.subarray(40, 48), revision), Buffer.alloc(16), wrapped);
    return (bytes) => aes(key, bytes);
  }

  const bits = revision === 2 ? 40 : revision === 4 ? 128 : numberOf('Length', 40);
  const length = Math.min(16, Math.max(5, bits >> 3));
  const permissions = Buffer.alloc(4);
  permissions.writeInt32LE(numberOf('P', 0) | 0);
  const plainMetadata = revision === 4 && settings.get('EncryptMetadata') === false;
  let key = hash(
    'md5',
    PADDING,
    bytesOf(settings.get('O')).subarray(0, 32),
    permissions,
    bytesOf(fileId),
    Buffer.alloc(plainMetadata ? 4 : 0, 255),
  ).subarray(0, length);
  for (let round = 0; revision > 2 && round < 50; round++)
    key = hash('md5', key).subarray(0, length);
  let check = revision === 2 ? PADDING : hash('md5', PADDING, bytesOf(fileId));
  for (let round = 0; round < (revision === 2 ? 1 : 20); round++)
    check = rc4(Buffer.from(key.map((byte) => byte ^ round)), check);
  if (!check.equals(user.subarray(0, check.length))) return undefined;
  const isAes = revision === 4 && method === 'AESV2';
  return (bytes, id, generation) => {
    const place = Buffer.from([id, id >> 8, id >> 16, generation, generation >> 8]);
    const own = hash('md5', key, place, Buffer.from(isAes ? 'sAlT' : '')).subarray(0, length + 5);
    return isAes ? aes(own, bytes) : rc4(own, bytes);
  };
}
