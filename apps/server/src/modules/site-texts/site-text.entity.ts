import { Column, Entity } from 'typeorm';
import { Row } from '../../platform/database/row';

/** One thing that the operator edits as a whole. Its id is its name; with no row, it is version 0. */
@Entity('site_texts')
export class SiteTextRow extends Row {
  /** Null once it has been reset. */
  @Column('text', { nullable: true }) content!: string | null;
  @Column('integer') version!: number;
  @Column('text') updatedAt!: string;
  @Column('text') updatedBy!: string;
}
