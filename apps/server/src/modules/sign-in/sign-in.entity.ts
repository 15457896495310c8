import type { SignInMethod } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { OwnedRow, Row } from '../../platform/database/row';

/** Belongs to the user's organisation, or to the operator's when no user has the name. */
@Entity('login_attempts')
export class LoginAttemptRow extends OwnedRow {
  @Column('text', { nullable: true }) userId!: string | null;
  @Column('text') username!: string;
  @Column('text') nameKey!: string;
  @Column('text') ipAddress!: string;
  @Column('text') sender!: string;
  @Column('text') network!: string;
  @Column('text') userAgent!: string;
  @Column('text') device!: string;
  @Column('text', { nullable: true }) country!: string | null;
  @Column('text') timestamp!: string;
  @Column('text') method!: SignInMethod;
  @Column('boolean') success!: boolean;
  @Column('text', { nullable: true }) reason!: string | null;
}

@Entity('qr_challenges')
export class QrChallengeRow extends Row {
  @Column('text') username!: string;
  @Column('text') tokenHash!: string;
  @Column('text') approvalHash!: string;
  @Column('text') shortCode!: string;
  @Column('integer') wrongCodes!: number;
  @Column('text') state!: 'waiting' | 'opened' | 'approved' | 'denied' | 'used';
  @Column('boolean') secondFactor!: boolean;
  /** Stands for the user and their passphrase at approval, so that a reset since then voids it. */
  @Column('text', { nullable: true }) approvedAs!: string | null;
  @Column('text') ipAddress!: string;
  @Column('text') sender!: string;
  @Column('text') userAgent!: string;
  @Column('text') expiresAt!: string;
}
