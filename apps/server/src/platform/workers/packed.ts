import { deserialize, serialize } from 'node:v8';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

/** Plain data made small, since a message between processes is copied several times on its way. */
export interface Packed {
  bytes: Uint8Array;
  wholeLength: number;
}

export function packed(value: unknown): Packed {
  const whole = serialize(value);
  return { bytes: deflateRawSync(whole, { level: 1 }), wholeLength: whole.length };
}

export function unpacked({ bytes, wholeLength }: Packed): unknown {
  // With room to spare in one chunk, zlib need not join several.
  return deserialize(inflateRawSync(bytes, { chunkSize: wholeLength + constants.Z_MIN_CHUNK }));
}
