import type { LabelKind } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../../platform/database/row';

@Entity('address_labels')
export class LabelRow extends OwnedRow {
  @Column('text') address!: string;
  /** The address in normal form. */
  @Column('text') key!: string;
  @Column('text') kind!: LabelKind;
  @Column('text') name!: string;
  @Column('text') addedBy!: string;
  @Column('text') addedAt!: string;
}
