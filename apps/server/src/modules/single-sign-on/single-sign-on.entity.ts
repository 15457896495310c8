import type { ProviderSettings } from '@parapet/core';
import { Column, Entity } from 'typeorm';
import { Row } from '../../platform/database/row';

/** An install has one at most. */
@Entity('identity_providers')
export class IdentityProviderRow extends Row {
  @Column('simple-json') settings!: ProviderSettings;
  @Column('text') sealedSecret!: string;
}

/** A browser's visit to the provider, from leaving to coming back. */
@Entity('single_sign_on_trips')
export class RoundTripRow extends Row {
  @Column('text') stateHash!: string;
  @Column('text') browserHash!: string;
  @Column('text') next!: string;
  /** The secret of the QR sign-in that this trip approves. */
  @Column('text', { nullable: true }) sealedApproval!: string | null;
  @Column('boolean') used!: boolean;
  @Column('text') sender!: string;
  @Column('text') expiresAt!: string;
}
