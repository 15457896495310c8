import { Column, Entity } from 'typeorm';
import { Row } from '../database/row';

@Entity('organisations')
export class OrganisationRow extends Row {
  @Column('text') name!: string;
  @Column('text') nameKey!: string;
  @Column('boolean') operator!: boolean;
  @Column('simple-json') privateRanges!: string[];
  @Column('text') createdAt!: string;
}
