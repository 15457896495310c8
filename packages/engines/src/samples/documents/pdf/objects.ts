import { decodeText } from '../../../text/encoding';
import { DamagedFile } from '../../../text/read-report';
import type { Notes } from '../../analyser';
import { Allowance, PastLimit, readPart } from '../reading';
import { decrypterOf, type Decrypt } from './encryption';
import { unfilter } from './filters';
import { listOf, Ref, Syntax, type Dictionary, type Value } from './syntax';

const MAX_OBJECTS = 500_000;

export interface PdfObject {
  id: number;
  generation: number;
  value: Value;
  stream?: Buffer;
}

function decrypted(value: Value, decrypt: (bytes: Buffer) => Buffer): Value {
  if (Buffer.isBuffer(value)) return decrypt(value);
  if (Array.isArray(value)) return value.map((inner) => decrypted(inner, decrypt));
  if (!(value instanceof Map)) return value;
  return new Map(Array.from(value, ([key, inner]) => [key, decrypted(inner, decrypt)]));
}

/**
 * Every object of every revision. They are found by reading the file through, as viewers do when
 * its table of objects is wrong, so a table that leaves one out hides nothing.
 */
export class PdfObjects {
  readonly all: PdfObject[] = [];
  readonly trailer: Dictionary = new Map();
  encryption: 'none' | 'opened' | 'locked' = 'none';
  private readonly latest = new Map<number, PdfObject>();
  private readonly allowance = new Allowance();
  private decrypt: Decrypt | undefined;

  constructor(
    bytes: Buffer,
    private readonly notes: Notes,
  ) {
    readPart(notes, 'Its objects', () => this.scan(bytes));
    this.unlock();
    if (this.encryption === 'locked') return;
    // Again in the order of the file, so that a later revision wins wherever it is kept.
    for (const object of this.all.splice(0))
      readPart(notes, `Object ${object.id}`, () => {
        this.add(object);
        if (this.get(object.value, 'Type') === 'ObjStm') this.unpack(object);
      });
  }

  resolve(value: Value | undefined): Value | undefined {
    for (let hops = 0; value instanceof Ref && hops < 16; hops++)
      value = this.latest.get(value.id)?.value;
    return value;
  }

  get(holder: Value | undefined, key: string): Value | undefined {
    const dictionary = this.resolve(holder);
    return dictionary instanceof Map ? this.resolve(dictionary.get(key)) : undefined;
  }

  /** Of a string, or of a reference to a string or a stream. */
  bytes(value: Value | undefined): Buffer | undefined {
    const object = value instanceof Ref ? this.latest.get(value.id) : undefined;
    return readPart(this.notes, object ? `Object ${object.id}` : 'A string', () => {
      const direct = object?.stream ? this.content(object) : this.resolve(value);
      if (!Buffer.isBuffer(direct)) return undefined;
      // Many actions can name one large object.
      this.allowance.take(direct.length);
      return direct;
    });
  }

  text(value: Value | undefined): string {
    const bytes = this.bytes(value);
    return bytes ? decodeText(bytes) : '';
  }

  private add(object: PdfObject): void {
    if (this.all.length >= MAX_OBJECTS) throw new PastLimit(`There are over ${MAX_OBJECTS}.`);
    this.all.push(object);
    this.latest.set(object.id, object);
  }

  private scan(bytes: Buffer): void {
    const source = bytes.toString('latin1');
    const start = /(?<!\d)(\d{1,10})[\0\s]{1,99}(\d{1,5})[\0\s]{1,99}obj|\btrailer(?=\s{0,99}<<)/g;
    for (let match = start.exec(source); match; match = start.exec(source)) {
      const [id, generation] = [Number(match[1]), Number(match[2])];
      const syntax = new Syntax(source, start.lastIndex);
      const value = readPart(this.notes, match[1] ? `Object ${id}` : 'Trailer', () =>
        syntax.value(),
      );
      if (value instanceof Map && (!match[1] || value.get('Type') === 'XRef'))
        for (const [key, inner] of value) this.trailer.set(key, inner);
      if (match[1] && value !== undefined) {
        const object: PdfObject = { id, generation, value };
        if (value instanceof Map && syntax.skips('stream')) {
          const from = syntax.at + (source.startsWith('\r\n', syntax.at) ? 2 : 1);
          syntax.at = this.streamEnd(source, from, this.resolve(value.get('Length')));
          object.stream = bytes.subarray(from, syntax.at);
        }
        this.add(object);
      }
      start.lastIndex = syntax.at;
    }
  }

  private streamEnd(source: string, from: number, length: Value | undefined): number {
    const declared = typeof length === 'number' && length >= 0 ? from + Math.floor(length) : from;
    if (/^\s*endstream/.test(source.slice(declared, declared + 20))) return declared;
    const end = source.indexOf('endstream', from);
    if (end < 0) throw new DamagedFile('The file is cut short inside a stream.');
    return end;
  }

  private unlock(): void {
    const settings = this.resolve(this.trailer.get('Encrypt'));
    if (!(settings instanceof Map)) return;
    const resolved = new Map(
      Array.from(settings.keys(), (key) => [key, this.get(settings, key) ?? null]),
    );
    const decrypt = decrypterOf(resolved, listOf(this.get(this.trailer, 'ID'))[0]);
    [this.decrypt, this.encryption] = [decrypt, decrypt ? 'opened' : 'locked'];
    for (const object of this.all)
      object.value = decrypted(
        object.value,
        (bytes) => decrypt?.(bytes, object.id, object.generation) ?? Buffer.alloc(0),
      );
  }

  private content({ id, generation, value, stream = Buffer.alloc(0) }: PdfObject): Buffer {
    if (this.encryption === 'locked') return Buffer.alloc(0);
    this.allowance.take(stream.length);
    const length = this.get(value, 'Length');
    // A length that came later in the file was not known while scanning.
    const isExact = typeof length === 'number' && length >= stream.length - 2;
    let bytes = isExact ? stream.subarray(0, length) : stream;
    bytes = this.decrypt?.(bytes, id, generation) ?? bytes;
    const parameters = listOf(this.get(value, 'DecodeParms'));
    for (const [index, filter] of listOf(this.get(value, 'Filter')).entries()) {
      const [name, own] = [this.resolve(filter), this.resolve(parameters[index])];
      if (typeof name !== 'string') throw new DamagedFile('Its filter has no name.');
      bytes = unfilter(bytes, name, own instanceof Map ? own : undefined, this.allowance);
    }
    return bytes;
  }

  private unpack(holder: PdfObject): void {
    const source = this.content(holder).toString('latin1');
    const [count, first] = [this.get(holder.value, 'N'), this.get(holder.value, 'First')];
    const damaged = new DamagedFile('Its list of objects is damaged.');
    if (typeof count !== 'number' || typeof first !== 'number') throw damaged;
    const list = new Syntax(source);
    for (let index = 0; index < count; index++) {
      const [id, offset] = [list.value(), list.value()];
      if (typeof id !== 'number' || typeof offset !== 'number') throw damaged;
      const start = Math.max(0, Math.floor(first + offset));
      const syntax = new Syntax(source, start);
      this.add({ id, generation: 0, value: syntax.value() });
      this.allowance.take(syntax.at - start);
    }
  }
}
