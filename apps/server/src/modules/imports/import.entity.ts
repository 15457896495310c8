import type { Classification, Import } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

@Entity('imports')
export class ImportRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') evidenceId!: string;
  @Column('text') file!: string;
  @Column('text') format!: string;
  @Column('text') zone!: string;
  @Column('text') sha256!: string;
  @Column('bigint') size!: number;
  @Column('text') status!: Import['status'];
  @Column('bigint') records!: number;
  @Column('bigint') duplicates!: number;
  @Column('bigint') skipped!: number;
  @Column('integer') alerts!: number;
  @Column('simple-json') warnings!: string[];
  @Column('text', { nullable: true }) error!: string | null;
  @Column('text') createdBy!: string;
  @Column('text') createdAt!: string;
  @Column('text', { nullable: true }) finishedAt!: string | null;
}

/** A log as far as it has been stored. Its id is that of its events' stream. */
@Entity('log_streams')
export class LogStreamRow extends OwnedRow {
  @Column('text') classification!: Classification;
  /** A hash of its format and first record. */
  @Column('text') opening!: string;
  /** The longest copy of it in the evidence store. */
  @Column('text') sha256!: string;
  @Column('bigint') records!: number;
  @Column('text') grownAt!: string;
}
