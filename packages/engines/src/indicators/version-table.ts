const FIRST_CAPACITY = 1024;
const MOST_FULL = 0.7;

/**
 * A number for each of very many texts, in about 25 bytes each. It keeps only a 64-bit hash of a
 * text, so whoever acts on a hit should confirm it.
 */
export class VersionTable {
  /** Each slot is the two halves of a hash, and then its version. Version 0 marks an empty slot. */
  private slots = new Int32Array(3 * FIRST_CAPACITY);
  private size = 0;
  private high = 0;
  private low = 0;

  get(text: string): number | undefined {
    if (this.size === 0) return undefined;
    this.hash(text);
    return this.slots[this.placeOf(this.high, this.low) + 2] || undefined;
  }

  /** `version` is at least 1. */
  set(text: string, version: number): void {
    if (this.size > (MOST_FULL * this.slots.length) / 3) this.grow();
    this.hash(text);
    this.put(this.high, this.low, version);
  }

  private hash(text: string): void {
    let [high, low] = [0x1b873593 | 0, 0x2545f491 | 0];
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      high = Math.imul(high ^ unit, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low + unit, 0x85ebca6b);
      low ^= low >>> 13;
    }
    this.high = high;
    this.low = low;
  }

  private placeOf(high: number, low: number): number {
    const { slots } = this;
    let place = 3 * (high & (slots.length / 3 - 1));
    while (slots[place + 2] !== 0 && (slots[place] !== high || slots[place + 1] !== low))
      place = (place + 3) % slots.length;
    return place;
  }

  private put(high: number, low: number, version: number): void {
    const place = this.placeOf(high, low);
    if (this.slots[place + 2] === 0) this.size += 1;
    this.slots[place] = high;
    this.slots[place + 1] = low;
    this.slots[place + 2] = version;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.size = 0;
    for (let place = 0; place < old.length; place += 3) {
      const version = old[place + 2];
      if (version) this.put(old[place] ?? 0, old[place + 1] ?? 0, version);
    }
  }
}
