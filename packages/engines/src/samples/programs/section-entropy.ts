import { entropyOf } from '../entropy';

/** Compiled code has about 6 bits per byte. */
export const PACKED_ENTROPY = 7.4;
const MEASURED_TIMES_OVER = 2;

/** Measures parts of a file. Thousands may each claim all of it, and those past a budget get null. */
export function entropyMeter(bytes: Buffer): (offset: number, size: number) => number | null {
  let budget = bytes.length * MEASURED_TIMES_OVER;
  return (offset, size) => {
    const part = bytes.subarray(offset, offset + size);
    budget -= part.length;
    return part.length === 0 || budget < 0 ? null : entropyOf(part);
  };
}
