import type { Classification, JobStatus } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';
import type { Actor } from '../database/scope';

@Entity('jobs')
export class JobRow extends OwnedRow {
  @Column('text') kind!: string;
  @Column('text', { nullable: true }) key!: string | null;
  @Column('simple-json') payload!: unknown;
  @Column('simple-json') actor!: Actor;
  @Column('text') clearance!: Classification;
  @Column('text') status!: JobStatus;
  @Column('integer') attempts!: number;
  @Column('text', { nullable: true }) error!: string | null;
  /** When it is due; while it runs, when its lease ends and it is due again. */
  @Column('text') runAt!: string;
  @Column('text') createdAt!: string;
  @Column('text', { nullable: true }) finishedAt!: string | null;
}
