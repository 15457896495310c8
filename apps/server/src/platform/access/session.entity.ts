import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';

@Entity('sessions')
export class SessionRow extends OwnedRow {
  @Column('text') userId!: string;
  @Column('text') secretHash!: string;
  @Column('text') ipAddress!: string;
  @Column('text') userAgent!: string;
  @Column('text') loginTime!: string;
  @Column('text') lastActivity!: string;
  @Column('text') expiresAt!: string;
}
