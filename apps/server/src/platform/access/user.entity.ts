import type { Classification, Role } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';

/** A name is unique across the install; the organisation is the user's own. */
@Entity('users')
export class UserRow extends OwnedRow {
  @Column('text') name!: string;
  @Column('text') nameKey!: string;
  @Column('text') role!: Role;
  @Column('text') clearance!: Classification;
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('text', { nullable: true }) invitationHash!: string | null;
  @Column('text', { nullable: true }) invitationExpiresAt!: string | null;
  @Column('text', { nullable: true }) lastLogin!: string | null;
  @Column('text') createdAt!: string;
}
