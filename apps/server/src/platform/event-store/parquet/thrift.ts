/** A number is Thrift's `i32`, and a bigint its `i64`. Neither is negative. */
type Value = number | bigint | string | Value[] | Struct;

/** Fields by their ids, which are at most 15 apart. */
export interface Struct {
  [id: number]: Value;
}

const TYPES = { i32: 5, i64: 6, binary: 8, list: 9, struct: 12 };
const LONG_LIST = 15;
const END_OF_STRUCT = 0;

export function varint(number: number): number[] {
  return number < 0x80 ? [number] : [0x80 + (number % 0x80), ...varint(Math.floor(number / 0x80))];
}

function typeOf(value: Value | undefined): number {
  if (typeof value === 'number') return TYPES.i32;
  if (typeof value === 'bigint') return TYPES.i64;
  if (typeof value === 'string') return TYPES.binary;
  return Array.isArray(value) ? TYPES.list : TYPES.struct;
}

function write(bytes: number[], value: Value): void {
  if (typeof value === 'string') {
    bytes.push(...varint(Buffer.byteLength(value)), ...Buffer.from(value));
  } else if (typeof value !== 'object') {
    // The lowest bit is the sign.
    bytes.push(...varint(Number(value) * 2));
  } else if (Array.isArray(value)) {
    bytes.push((Math.min(value.length, LONG_LIST) << 4) | typeOf(value[0]));
    if (value.length >= LONG_LIST) bytes.push(...varint(value.length));
    for (const item of value) write(bytes, item);
  } else {
    let previous = 0;
    for (const [id, field] of Object.entries<Value>({ ...value })) {
      bytes.push(((Number(id) - previous) << 4) | typeOf(field));
      write(bytes, field);
      previous = Number(id);
    }
    bytes.push(END_OF_STRUCT);
  }
}

/** In Thrift's compact protocol, in which a Parquet file describes itself. */
export function encodeStruct(struct: Struct): Buffer {
  const bytes: number[] = [];
  write(bytes, struct);
  return Buffer.from(bytes);
}
