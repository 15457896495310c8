import { formatBytes, formatCount } from '@parapet/core';

export const SAMPLE_LIMITS = {
  /** Of files inside files. The sample itself is at 0. */
  depth: 6,
  files: 1000,
  /** Of all that is unpacked from one sample. */
  bytes: 256_000_000,
  /** Different indicators in one file. */
  values: 5000,
};
export type SampleLimits = typeof SAMPLE_LIMITS;

/** What may still be unpacked from one sample. */
export class Room {
  private files = 0;
  private bytes = 0;

  constructor(private readonly limits: SampleLimits) {}

  get bytesLeft(): number {
    return this.limits.bytes - this.bytes;
  }

  get tooLarge(): string {
    return `It unpacks to more than the limit of ${formatBytes(this.limits.bytes)}`;
  }

  /** Why a file of this size does not fit, if it does not. */
  refusal(size: number): string | undefined {
    if (this.files >= this.limits.files)
      return `It holds more than the limit of ${formatCount(this.limits.files)} files`;
    return size > this.bytesLeft ? this.tooLarge : undefined;
  }

  take(size: number): void {
    this.files += 1;
    this.bytes += size;
  }
}
