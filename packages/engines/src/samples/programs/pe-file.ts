import { DamagedFile } from '../../text/read-report';
import { Fields, hex, permissions } from './fields';

const MAX_SECTIONS = 256;
const MAX_SYMBOLS = 65_536;
const MAX_LIBRARIES = 4096;
const SECTOR = 512;
const DIRECTORIES = { exports: 0, imports: 1, signature: 4, delayedImports: 13, dotnet: 14 };

export interface PeSection {
  name: string;
  address: number;
  memorySize: number;
  offset: number;
  size: number;
  permissions: string;
}

export interface PeImport {
  library: string;
  /** A name, or an ordinal. */
  symbol: string | number;
}

/** A Windows program's headers. Its tables are read when asked for, so that damage loses only one. */
export class PeFile {
  readonly machine: number;
  readonly linkedAt: number;
  readonly isLibrary: boolean;
  readonly bits: 32 | 64;
  readonly entryPoint: number;
  readonly subsystem: number;
  readonly sections: PeSection[];
  private readonly fields: Fields;
  private readonly directoriesAt: number;

  constructor(bytes: Buffer) {
    const fields = (this.fields = new Fields(bytes));
    const start = fields.number(0x3c, 4);
    if (fields.number(start, 4) !== 0x4550) throw new DamagedFile('It has no PE header');
    const optional = start + 24;
    this.machine = fields.number(start + 4, 2);
    this.linkedAt = fields.number(start + 8, 4);
    this.isLibrary = (fields.number(start + 22, 2) & 0x2000) !== 0;
    this.bits = fields.number(optional, 2) === 0x20b ? 64 : 32;
    this.entryPoint = fields.number(optional + 16, 4);
    this.subsystem = fields.number(optional + 68, 2);
    this.directoriesAt = optional + (this.bits === 64 ? 112 : 96);

    const count = fields.number(start + 6, 2);
    if (count > MAX_SECTIONS) throw new DamagedFile(`It claims to have ${count} sections`);
    const table = optional + fields.number(start + 20, 2);
    // The loader rounds a section's place down to a sector, whatever the header says.
    const rounding = fields.number(optional + 36, 4) >= SECTOR ? SECTOR : 1;
    this.sections = Array.from({ length: count }, (_, index) => {
      const at = table + index * 40;
      const [offset, flags] = [fields.number(at + 20, 4), fields.number(at + 36, 4)];
      return {
        name: fields.name(at, 8),
        memorySize: fields.number(at + 8, 4),
        address: fields.number(at + 12, 4),
        size: fields.number(at + 16, 4),
        offset: offset - (offset % rounding),
        permissions: permissions(flags & 0x4000_0000, flags & 0x8000_0000, flags & 0x2000_0000),
      };
    });
  }

  directory(name: keyof typeof DIRECTORIES): { address: number; size: number } | undefined {
    const { fields, directoriesAt } = this;
    if (DIRECTORIES[name] >= fields.number(directoriesAt - 4, 4)) return undefined;
    const at = directoriesAt + DIRECTORIES[name] * 8;
    const address = fields.number(at, 4);
    return address === 0 ? undefined : { address, size: fields.number(at + 4, 4) };
  }

  sectionAt(address: number): PeSection | undefined {
    return this.sections.find(
      (one) => address >= one.address && address < one.address + Math.max(one.size, one.memorySize),
    );
  }

  imports(): PeImport[] {
    return this.importTable('imports', 20, (at) => ({
      name: this.fields.number(at + 12, 4),
      symbols: this.fields.number(at, 4) || this.fields.number(at + 16, 4),
    }));
  }

  delayedImports(): PeImport[] {
    return this.importTable('delayedImports', 32, (at) => ({
      // Without this flag the table is of an old kind, whose addresses are absolute.
      name: this.fields.number(at, 4) & 1 ? this.fields.number(at + 4, 4) : 0,
      symbols: this.fields.number(at + 16, 4),
    }));
  }

  exports(): string[] {
    const { fields } = this;
    const directory = this.directory('exports');
    if (!directory) return [];
    const at = this.offsetOf(directory.address);
    const names = fields.number(at + 32, 4);
    return Array.from({ length: Math.min(fields.number(at + 24, 4), MAX_SYMBOLS) }, (_, index) =>
      fields.name(this.offsetOf(fields.number(this.offsetOf(names + index * 4), 4))),
    );
  }

  private importTable(
    kind: 'imports' | 'delayedImports',
    width: number,
    entryAt: (at: number) => { name: number; symbols: number },
  ): PeImport[] {
    const directory = this.directory(kind);
    const imports: PeImport[] = [];
    for (let index = 0; directory && index < MAX_LIBRARIES; index++) {
      const { name, symbols } = entryAt(this.offsetOf(directory.address + index * width));
      if (name === 0 || symbols === 0) break;
      const library = this.fields.name(this.offsetOf(name));
      for (const symbol of this.symbolsAt(this.offsetOf(symbols))) {
        if (imports.push({ library, symbol }) > MAX_SYMBOLS)
          throw new DamagedFile('Its table of imports has no end');
      }
    }
    return imports;
  }

  private *symbolsAt(start: number): Generator<string | number> {
    const { fields, bits } = this;
    for (let at = start; ; at += bits / 8) {
      const entry = fields.address(at, bits / 8);
      if (entry === 0n) return;
      const isOrdinal = entry >> BigInt(bits - 1) === 1n;
      yield isOrdinal ? Number(entry & 0xffffn) : fields.name(this.offsetOf(Number(entry)) + 2);
    }
  }

  private offsetOf(address: number): number {
    const section = this.sectionAt(address);
    if (section) return section.offset + address - section.address;
    if (address < (this.sections[0]?.address ?? Infinity)) return address;
    throw new DamagedFile(`It is damaged: the address ${hex(address)} is in no section`);
  }
}
