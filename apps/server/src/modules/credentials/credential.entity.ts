import { Column, Entity } from 'typeorm';
import { OwnedRow } from '../../platform/database/row';

@Entity('passkeys')
export class PasskeyRow extends OwnedRow {
  @Column('text') userId!: string;
  @Column('text') name!: string;
  @Column('text') credentialId!: string;
  @Column('text') publicKey!: string;
  @Column('bigint') counter!: number;
  @Column('text') createdAt!: string;
  @Column('text', { nullable: true }) lastUsedAt!: string | null;
}

@Entity('totp_secrets')
export class TotpRow extends OwnedRow {
  @Column('text') userId!: string;
  @Column('text') sealedSecret!: string;
  /** The time step of the last accepted code: none works twice. */
  @Column('bigint') lastStep!: number;
}

@Entity('recovery_codes')
export class RecoveryCodeRow extends OwnedRow {
  @Column('text') userId!: string;
  @Column('text') signature!: string;
}
