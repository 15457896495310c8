import type { IndicatorType } from '@parapet/core';
import type { Topic } from '@parapet/engines';
import { Column, Entity } from 'typeorm';
import { ShareableRow } from '../../platform/database/row';

/** One import of a list. Writing this row is what makes all of its claims visible, together. */
@Entity('indicator_lists')
export class IndicatorListRow extends ShareableRow {
  /** Counts up across the install. The highest is the present version of the indicators. */
  @Column('integer') version!: number;
  @Column('text') name!: string;
  /** Values that its owner did not have before. */
  @Column('integer') added!: number;
  @Column('integer') wallets!: number;
}

/** That one source lists one value. An indicator is all of an owner's claims on a value. */
@Entity('indicator_claims')
export class ClaimRow extends ShareableRow {
  @Column('integer') version!: number;
  /** The claim that brought the value, which stands for the indicator in lists. */
  @Column('boolean') isFirst!: boolean;
  @Column('text') type!: IndicatorType;
  @Column('text') ioc!: string;
  @Column('text') source!: string;
  @Column('text') note!: string;
  @Column('simple-array') topics!: Topic[];
  @Column('text') firstSeen!: string;
}
