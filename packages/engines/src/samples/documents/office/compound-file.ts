import { DamagedFile } from '../../../text/read-report';
import { Allowance, Cursor, untilZero } from '../reading';

const SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const LAST_SECTOR = 0xfffffffa;
const [ENTRY_BYTES, SMALL_SECTOR_BYTES, SMALL_STREAM_BYTES] = [128, 64, 4096];
const [STORAGE, STREAM] = [1, 2];
const MAX_DEPTH = 32;

export interface Storage {
  name: string;
  /** The class of the object that it holds, in hex as stored. */
  classId: string;
  /** By name in lower case, as the format ignores case. */
  storages: Map<string, Storage>;
  streams: Map<string, () => Buffer>;
}

export const isCompoundFile = (bytes: Buffer): boolean => SIGNATURE.equals(bytes.subarray(0, 8));

export const streamOf = (storage: Storage, name: string): Buffer | undefined =>
  storage.streams.get(name.toLowerCase())?.();

export const storagesIn = (storage: Storage): Storage[] => [
  storage,
  ...[...storage.storages.values()].flatMap(storagesIn),
];

const numbersIn = (bytes: Buffer): number[] =>
  Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(index * 4));

class Sectors {
  next: number[] = [];

  constructor(
    private readonly bytes: Buffer,
    readonly size: number,
    private readonly allowance: Allowance,
  ) {}

  get count(): number {
    return Math.ceil(this.bytes.length / this.size);
  }

  at(sector: number): Buffer {
    if (sector >= this.count) throw new DamagedFile('The compound file is cut short.');
    return this.bytes.subarray(sector * this.size, (sector + 1) * this.size);
  }

  /** Without a length, to the end of the chain. */
  chain(first: number, length?: number): Buffer {
    const pieces: Buffer[] = [];
    const seen = new Set<number>();
    const wanted = (length ?? Infinity) / this.size;
    for (let at = first; at <= LAST_SECTOR && seen.size < wanted; at = this.next[at] ?? Infinity) {
      if (seen.has(at)) throw new DamagedFile('The sectors of the compound file form a loop.');
      seen.add(at);
      this.allowance.take(this.size);
      pieces.push(this.at(at));
    }
    const whole = Buffer.concat(pieces);
    return new Cursor(whole, 'compound file').bytes(length ?? whole.length);
  }
}

function allocationTable(header: Buffer, sectors: Sectors): number[] {
  const places = numbersIn(header.subarray(76));
  const count = Math.min(header.readUInt32LE(44), Math.ceil(sectors.count / (sectors.size / 4)));
  for (let more = header.readUInt32LE(68); more <= LAST_SECTOR && places.length < count;) {
    const numbers = numbersIn(sectors.at(more));
    more = numbers.pop() ?? Infinity;
    places.push(...numbers);
  }
  return places.slice(0, count).flatMap((place) => numbersIn(sectors.at(place)));
}

/** The `cfb` package, which writes our fixtures, never returns from a chain that loops. */
export function readCompoundFile(bytes: Buffer, allowance = new Allowance()): Storage {
  const header = new Cursor(bytes, 'compound file').bytes(512);
  const shift = header.readUInt16LE(30);
  if (!isCompoundFile(header) || (shift !== 9 && shift !== 12))
    throw new DamagedFile('The header of the compound file is damaged.');
  const large = new Sectors(bytes.subarray(1 << shift), 1 << shift, allowance);
  large.next = allocationTable(header, large);
  const directory = large.chain(header.readUInt32LE(48));
  const entryAt = (id: number): Buffer =>
    new Cursor(directory, "compound file's directory", id * ENTRY_BYTES).bytes(ENTRY_BYTES);
  const root = entryAt(0);
  const small = new Sectors(large.chain(root.readUInt32LE(116)), SMALL_SECTOR_BYTES, allowance);
  small.next = numbersIn(large.chain(header.readUInt32LE(60)));
  const seen = new Set([0]);

  function storageOf(own: Buffer, depth: number): Storage {
    if (depth > MAX_DEPTH) throw new DamagedFile('The compound file is nested too deeply.');
    const storage: Storage = {
      name: untilZero(own.subarray(0, 64), 'utf16le'),
      classId: own.toString('hex', 80, 96),
      storages: new Map(),
      streams: new Map(),
    };
    const waiting = [own.readUInt32LE(76)];
    for (const id of waiting) {
      if (id > LAST_SECTOR || seen.has(id)) continue;
      seen.add(id);
      const entry = entryAt(id);
      waiting.push(entry.readUInt32LE(68), entry.readUInt32LE(72));
      const name = untilZero(entry.subarray(0, 64), 'utf16le').toLowerCase();
      const [first, size] = [entry.readUInt32LE(116), entry.readUInt32LE(120)];
      const sectors = size < SMALL_STREAM_BYTES ? small : large;
      if (entry[66] === STORAGE) storage.storages.set(name, storageOf(entry, depth + 1));
      if (entry[66] === STREAM) storage.streams.set(name, () => sectors.chain(first, size));
    }
    return storage;
  }
  return storageOf(root, 0);
}
