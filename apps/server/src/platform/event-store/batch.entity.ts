import type { Classification } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';

/** A run of one stream's events, which become visible together when `committed` is set. */
@Entity('event_batches')
export class BatchRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') stream!: string;
  @Column('bigint') firstPosition!: number;
  @Column('bigint') events!: number;
  @Column('bigint') blocked!: number;
  @Column('text') ingestedAt!: string;
  @Column('boolean') committed!: boolean;
}
