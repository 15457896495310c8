import { DamagedFile } from '../../text/read-report';
import { Fields, hex, permissions } from './fields';

export const SEGMENT = { load: 1, dynamic: 2, interpreter: 3 };
const SECTION = { noBytes: 8, dynamicSymbols: 11 };
const TAG = { end: 0, needed: 1, strings: 5, searchPath: 15, runPath: 29 };
const MAX_ENTRIES = 65_536;

export interface ElfPart {
  type: number;
  address: bigint;
  offset: number;
  /** In the file. */
  size: number;
  permissions: string;
}

export interface ElfSection extends ElfPart {
  name: string;
  link: number;
}

/** An ELF file of either width and byte order. Its tables are read when asked for. */
export class ElfFile {
  readonly bits: 32 | 64;
  readonly bigEndian: boolean;
  readonly kind: number;
  readonly machine: number;
  readonly entryPoint: bigint;
  private readonly fields: Fields;
  /** Bytes in an address. */
  private readonly word: number;

  constructor(bytes: Buffer) {
    this.bits = bytes[4] === 2 ? 64 : 32;
    this.bigEndian = bytes[5] === 2;
    this.word = this.bits / 8;
    this.fields = new Fields(bytes, this.bigEndian);
    this.kind = this.fields.number(16, 2);
    this.machine = this.fields.number(18, 2);
    this.entryPoint = this.fields.address(24, this.word);
  }

  segments(): ElfPart[] {
    const { fields, word } = this;
    return this.table(24 + word, 30 + 3 * word).map((at) => {
      const flags = fields.number(at + (word === 8 ? 4 : 24), 4);
      return {
        type: fields.number(at, 4),
        offset: fields.number(at + word, word),
        address: fields.address(at + 2 * word, word),
        size: fields.number(at + 4 * word, word),
        permissions: permissions(flags & 4, flags & 2, flags & 1),
      };
    });
  }

  sections(): ElfSection[] {
    const { fields, word } = this;
    const table = this.table(24 + 2 * word, 34 + 3 * word);
    const offsetOf = (at: number): number => fields.number(at + 8 + 2 * word, word);
    const names = table[fields.number(38 + 3 * word, 2)];
    return table.map((at) => {
      const [type, flags] = [fields.number(at + 4, 4), fields.number(at + 8, word)];
      return {
        name: names === undefined ? '' : fields.name(offsetOf(names) + fields.number(at, 4)),
        type,
        address: fields.address(at + 8 + word, word),
        offset: offsetOf(at),
        size: type === SECTION.noBytes ? 0 : fields.number(at + 8 + 3 * word, word),
        link: fields.number(at + 8 + 4 * word, 4),
        permissions: permissions(flags & 2, flags & 1, flags & 4),
      };
    });
  }

  interpreter(segments: ElfPart[]): string | undefined {
    const segment = segments.find(({ type, size }) => type === SEGMENT.interpreter && size > 0);
    return segment && this.fields.name(segment.offset);
  }

  /** From the segments, as the loader finds them, so a file without sections still tells. */
  linking(segments: ElfPart[]): { libraries: string[]; searchPaths: string[] } {
    const { fields, word } = this;
    const dynamic = segments.find(({ type }) => type === SEGMENT.dynamic);
    const entries: { tag: number; value: bigint }[] = [];
    for (const at of this.places(dynamic, 2 * word)) {
      const tag = fields.number(at, word);
      if (tag === TAG.end) break;
      entries.push({ tag, value: fields.address(at + word, word) });
    }
    const strings = entries.find(({ tag }) => tag === TAG.strings)?.value ?? 0n;
    const namesOf = (...tags: number[]): string[] =>
      entries
        .filter(({ tag }) => tags.includes(tag))
        .map(({ value }) => fields.name(offsetIn(segments, strings) + Number(value)));
    return { libraries: namesOf(TAG.needed), searchPaths: namesOf(TAG.searchPath, TAG.runPath) };
  }

  /** The symbols that it uses and does not define. */
  imports(sections: ElfSection[]): string[] {
    const { fields, word } = this;
    const symbols = sections.find(({ type }) => type === SECTION.dynamicSymbols);
    const strings = symbols && sections[symbols.link];
    if (!strings) return [];
    return this.places(symbols, word === 8 ? 24 : 16)
      .filter((at) => fields.number(at + (word === 8 ? 6 : 14), 2) === 0)
      .map((at) => fields.name(strings.offset + fields.number(at, 4)))
      .filter(Boolean);
  }

  /** The header gives a table's offset, and side by side the width and the number of its entries. */
  private table(offsetAt: number, widthAt: number): number[] {
    const { fields } = this;
    const [offset, width] = [fields.number(offsetAt, this.word), fields.number(widthAt, 2)];
    if (offset === 0 || width === 0) return [];
    return this.places({ offset, size: width * fields.number(widthAt + 2, 2) }, width);
  }

  private places(part: { offset: number; size: number } | undefined, width: number): number[] {
    if (!part) return [];
    const length = Math.min(Math.floor(part.size / width), MAX_ENTRIES);
    return Array.from({ length }, (_, index) => part.offset + index * width);
  }
}

function offsetIn(segments: ElfPart[], address: bigint): number {
  const segment = segments.find(
    (one) =>
      one.type === SEGMENT.load && address >= one.address && address - one.address < one.size,
  );
  if (!segment)
    throw new DamagedFile(`It is damaged: the address ${hex(address)} is in no segment`);
  return segment.offset + Number(address - segment.address);
}
