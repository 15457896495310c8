import type { Column, ColumnType } from './column';
import { encodeStruct, type Struct } from './thrift';

// The numbers here, and the ids of the fields, are those of the format's `parquet.thrift`.
const MAGIC = Buffer.from('PAR1');
const VERSION = 1;
const OPTIONAL = 1;
const DATA_PAGE = 0;
const PLAIN = 0;
const RLE = 3;
const UNCOMPRESSED = 0;
const UTF8 = { 6: 0 };
// Parquet has no integer of 128 bits, and DuckDB casts a UUID to one.
const UUID = { 2: 16, 10: { 14: {} } };

const TYPES: Record<ColumnType, { physical: number; meaning?: Struct }> = {
  integer: { physical: 2 },
  text: { physical: 6, meaning: UTF8 },
  wide: { physical: 7, meaning: UUID },
};

const sizeOf = (parts: Buffer[]): number => parts.reduce((sum, { length }) => sum + length, 0);

function takePage(column: Column, rows: number): Buffer[] {
  const body = column.takePage(rows);
  const size = sizeOf(body);
  const data = { 1: rows, 2: PLAIN, 3: RLE, 4: RLE };
  return [encodeStruct({ 1: DATA_PAGE, 2: size, 3: size, 5: data }), ...body];
}

function schemaElement({ name, type }: Column): Struct {
  return { 1: TYPES[type].physical, 3: OPTIONAL, 4: name, ...TYPES[type].meaning };
}

function columnChunk({ name, type }: Column, rows: number, offset: number, size: number): Struct {
  const encoding = { 1: TYPES[type].physical, 2: [PLAIN, RLE], 3: [name], 4: UNCOMPRESSED };
  const extent = { 5: BigInt(rows), 6: BigInt(size), 7: BigInt(size), 9: BigInt(offset) };
  return { 2: BigInt(offset), 3: { ...encoding, ...extent } };
}

/**
 * Empties the columns into the parts of the plainest Parquet file: one row group, one page a
 * column, no compression. The parts are good until the columns take their next values.
 */
export function takeParquetFile(columns: readonly Column[], rows: number): Buffer[] {
  const parts: Buffer[] = [MAGIC];
  const chunks = columns.map((column) => {
    const offset = sizeOf(parts);
    parts.push(...takePage(column, rows));
    return columnChunk(column, rows, offset, sizeOf(parts) - offset);
  });
  const schema = [{ 4: 'rows', 5: columns.length }, ...columns.map(schemaElement)];
  const rowGroup = { 1: chunks, 2: BigInt(sizeOf(parts) - MAGIC.length), 3: BigInt(rows) };
  const footer = encodeStruct({ 1: VERSION, 2: schema, 3: BigInt(rows), 4: [rowGroup] });
  const footerSize = Buffer.alloc(4);
  footerSize.writeUInt32LE(footer.length);
  return [...parts, footer, footerSize, MAGIC];
}
