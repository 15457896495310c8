import type { Classification, TokenRole } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';

@Entity('tokens')
export class TokenRow extends OwnedRow {
  @Column('text') name!: string;
  @Column('text') role!: TokenRole;
  @Column('text') clearance!: Classification;
  @Column('text') secretHash!: string;
  @Column('text') createdBy!: string;
  @Column('text') createdAt!: string;
  @Column('text', { nullable: true }) expiresAt!: string | null;
  @Column('text', { nullable: true }) lastUsedAt!: string | null;
}
