import type { Classification, JobTitle, Role, User } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../database/row';

/** A name is unique across the install; the organisation is the user's own. */
@Entity('users')
export class UserRow extends OwnedRow {
  @Column('text') name!: string;
  @Column('text') nameKey!: string;
  @Column('text') role!: Role;
  @Column('text') clearance!: Classification;
  @Column('text', { nullable: true }) title!: JobTitle | null;
  @Column('simple-json') organisationRoles!: Record<string, Role>;
  @Column('text') status!: User['status'];
  /** Who they are to the identity provider. */
  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('boolean') totp!: boolean;
  @Column('integer') passkeys!: number;
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('boolean') passwordIsStrong!: boolean;
  @Column('text', { nullable: true }) passwordSetAt!: string | null;
  @Column('text', { nullable: true }) invitationHash!: string | null;
  @Column('text', { nullable: true }) invitationExpiresAt!: string | null;
  @Column('text', { nullable: true }) lastLogin!: string | null;
  @Column('text') createdAt!: string;
}
