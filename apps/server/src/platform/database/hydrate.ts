import type { EntityMetadata } from 'typeorm';

type Values = Record<string, unknown>;

const blanks = new WeakMap<EntityMetadata, Values>();

// V8 keeps a wide object quick to read and copy only if it was born with all its keys, as by parsing.
function blankOf(metadata: EntityMetadata): Values {
  const keys = (): Values =>
    Object.fromEntries(metadata.columns.map(({ propertyName }) => [propertyName, null]));
  const blank = blanks.get(metadata) ?? (JSON.parse(JSON.stringify(keys())) as Values);
  blanks.set(metadata, blank);
  return blank;
}

/** Stored rows as plain objects, at a fraction of the cost of TypeORM's entities. */
export function hydrate<R>(metadata: EntityMetadata, stored: Values[]): R[] {
  const { driver } = metadata.dataSource;
  const blank = blankOf(metadata);
  return stored.map((values) => {
    const row = { ...blank };
    for (const column of metadata.columns)
      row[column.propertyName] = driver.prepareHydratedValue(values[column.databaseName], column);
    return row as R;
  });
}
