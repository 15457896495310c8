import { Table, TableColumn, TableIndex, type MigrationInterface, type QueryRunner } from 'typeorm';

// Types that mean the same in SQLite and PostgreSQL. Times (ISO 8601) and JSON are text.
type PortableType = 'text' | 'integer' | 'bigint' | 'double precision' | 'boolean';
/** With `?` after it, the column may be null. */
type ColumnType = PortableType | `${PortableType}?`;

interface IndexDefinition {
  name: string;
  columns: string[];
  unique?: boolean;
  /** Quote camel-case column names here. */
  where?: string;
}

interface TableDefinition {
  /** Matches the entity's base class. Every table gets `id`; the first two, `organisationId`. */
  rows: 'owned' | 'shareable' | 'install-wide';
  columns: Record<string, ColumnType>;
  /** Columns that hold the id of a row in another table, and are deleted with it. */
  belongsTo?: Record<string, string>;
  indices?: IndexDefinition[];
}

function toColumn(name: string, type: ColumnType): TableColumn {
  const isPrimary = name === 'id';
  return new TableColumn({
    name,
    type: type.replace('?', ''),
    isNullable: type.endsWith('?'),
    isPrimary,
  });
}

function toIndex(table: string, { name, columns, unique, where }: IndexDefinition): TableIndex {
  return new TableIndex({
    name: `${table}_${name}`,
    columnNames: columns,
    isUnique: unique,
    where,
  });
}

export class SchemaChange {
  constructor(readonly runner: QueryRunner) {}

  /** They must be able to be null, as the table may have rows. */
  async addColumns(table: string, columns: Record<string, `${PortableType}?`>): Promise<void> {
    const added = Object.entries(columns).map(([name, type]) => toColumn(name, type));
    await this.runner.addColumns(table, added);
  }

  async createTable(name: string, definition: TableDefinition): Promise<void> {
    const { rows, columns, belongsTo, indices = [] } = definition;
    const hasOwner = rows !== 'install-wide';
    const all: Record<string, ColumnType> = {
      id: 'text',
      ...(hasOwner && { organisationId: rows === 'owned' ? 'text' : 'text?' }),
      ...columns,
    };
    const parents = { ...(hasOwner && { organisationId: 'organisations' }), ...belongsTo };
    await this.runner.createTable(
      new Table({
        name,
        columns: Object.entries(all).map(([column, type]) => toColumn(column, type)),
        indices: indices.map((index) => toIndex(name, index)),
        foreignKeys: Object.entries(parents).map(([column, parent]) => ({
          columnNames: [column],
          referencedTableName: parent,
          referencedColumnNames: ['id'],
          onDelete: 'CASCADE',
        })),
      }),
    );
  }
}

export interface Migration {
  name: string;
  runnable: new () => MigrationInterface;
}

/** Migrations of all modules run in the order of their `sequence`, each once, and only forwards. */
export function defineMigration(
  sequence: number,
  title: string,
  change: (schema: SchemaChange) => Promise<void>,
): Migration {
  // TypeORM orders by the last 13 digits of the name, which it takes for a timestamp.
  const name = `${title}-${10 ** 12 + sequence}`;
  return {
    name,
    runnable: class implements MigrationInterface {
      readonly name = name;

      up(runner: QueryRunner): Promise<void> {
        return change(new SchemaChange(runner));
      }

      down(): Promise<void> {
        return Promise.reject(new Error('Migrations only run forwards; restore a backup instead'));
      }
    },
  };
}
