import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { scratchFolder } from '@parapet/testkit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Column } from './column';
import { takeParquetFile } from './parquet-file';

const orNull = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const anyRow = fc.record(
  {
    text: orNull(fc.string({ unit: fc.constantFrom(...'ab\0é😀'), maxLength: 50, size: 'max' })),
    integer: orNull(fc.maxSafeNat()),
    wide: orNull(fc.oneof(fc.maxSafeNat(), fc.bigInt(0n, 2n ** 128n - 1n))),
  },
  { noNullPrototype: true },
);
const exact = (integer) => (integer === null ? null : BigInt(integer));

it('writes files that DuckDB reads back, one after another from the same columns', async () => {
  const [text, integer, wide] = ['text', 'integer', 'wide'].map((type) => new Column(type, type));
  const empty = Array.from({ length: 20 }, (_, index) => new Column(`empty.${index}`, 'text'));
  const folder = scratchFolder();
  const database = await DuckDBInstance.create();
  const connection = await database.connect();

  for (const count of [10_000, 1, 8, 9]) {
    const rows = fc.sample(anyRow, { seed: count, numRuns: count });
    rows.forEach((values, row) => {
      if (values.text !== null) text.putText(row, values.text);
      if (values.integer !== null) integer.putInteger(row, values.integer);
      if (values.wide !== null) wide.putWide(row, values.wide);
    });
    const file = join(folder, `${count}.parquet`);
    writeFileSync(file, Buffer.concat(takeParquetFile([...empty, text, integer, wide], count)));

    const read = await connection.runAndReadAll(
      'SELECT text, integer, wide::UHUGEINT, "empty.19" FROM read_parquet($file)',
      { file },
    );
    expect(read.getRowsJS()).toEqual(
      rows.map((row) => [row.text, exact(row.integer), exact(row.wide), null]),
    );
  }
  connection.closeSync();
  database.closeSync();
});
