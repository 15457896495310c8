/** Bytes to a character: 1 in ASCII, 2 in UTF-16. */
export type Width = 1 | 2;

/** 1 for each byte that is in the class. */
export type CharacterClass = Uint8Array;

export function classOf(pattern: RegExp): CharacterClass {
  return Uint8Array.from({ length: 256 }, (_, code) =>
    Number(pattern.test(String.fromCharCode(code))),
  );
}

/** Bytes, read as text of one width in place. Past either end there is no character. */
export class Characters {
  constructor(
    readonly bytes: Buffer,
    readonly width: Width,
  ) {}

  /** 0 for anything but a character of this width. */
  at(place: number): number {
    const { bytes, width } = this;
    if (place < 0 || place + width > bytes.length) return 0;
    return width === 1 || bytes[place + 1] === 0 ? (bytes[place] ?? 0) : 0;
  }

  /** The start of the run that ends before `place`. */
  runStart(kind: CharacterClass, place: number): number {
    let start = place;
    while (kind[this.at(start - this.width)] === 1) start -= this.width;
    return start;
  }

  runEnd(kind: CharacterClass, place: number, most = this.bytes.length): number {
    let end = place;
    while (end < most && kind[this.at(end)] === 1) end += this.width;
    return end;
  }

  text(start: number, end: number): string {
    return this.bytes.toString(this.width === 1 ? 'latin1' : 'utf16le', start, end);
  }
}
