import type { StatusGroup } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

@Entity('status_pages')
export class StatusPageRow extends OwnedRow {
  @Column('text') name!: string;
  @Column('text') title!: string;
  @Column('text') description!: string;
  @Column('text') notice!: string;
  @Column('boolean') published!: boolean;
  @Column('boolean') showGrades!: boolean;
  @Column('simple-json') groups!: StatusGroup[];
  @Column('simple-json') publicNames!: Record<string, string>;
  @Column('text') createdAt!: string;
}
