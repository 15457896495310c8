import type { Classification } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../../platform/database/row';
import type { Step, Tally } from './tally';

/** Observed time. An outage is here from its start; a stretch of uptime once it has ended. */
@Entity('uptime_spans')
export class SpanRow extends OwnedRow {
  @Column('text') classification!: Classification;
  @Column('text') websiteId!: string;
  @Column('text') websiteName!: string;
  @Column('boolean') up!: boolean;
  @Column('double precision') fromMs!: number;
  @Column('double precision') toMs!: number;
  @Column('text') startedAt!: string;
  @Column('text', { nullable: true }) endedAt!: string | null;
  @Column('double precision') durationMs!: number;
  @Column('text') cause!: string;
}

/** The checks of an hour or a day that has ended. */
@Entity('check_rollups')
export class RollupRow extends OwnedRow {
  @Column('text') websiteId!: string;
  @Column('text') step!: Step;
  @Column('double precision') fromMs!: number;
  @Column('simple-json') tally!: Tally;
}
