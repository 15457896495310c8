import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Secret, TOTP } from 'otpauth';
import { LessThan } from 'typeorm';
import type { Account } from '../../platform/access/users';
import { Config } from '../../platform/config/config';
import { InstallKey } from '../../platform/config/install-key';
import type { Records, Transaction } from '../../platform/database/database';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { RecoveryCodeRow, TotpRow } from './credential.entity';

const RECOVERY_CODES = 10;
// No letter that can be read as a digit.
const RECOVERY_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

const plain = (code: string): string => code.toLowerCase().replaceAll(/[\s-]/g, '');

function newRecoveryCode(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => RECOVERY_ALPHABET[randomInt(RECOVERY_ALPHABET.length)]).join(
      '',
    );
  return [group(), group(), group()].join('-');
}

/** The codes of an authenticator app (RFC 6238), and the recovery codes that stand in for any factor. */
@Injectable()
export class OneTimeCodes {
  constructor(
    private readonly config: Config,
    private readonly key: InstallKey,
    private readonly clock: Clock,
  ) {}

  /** The ticket is the secret, sealed as it will be stored. */
  offerTotp(user: { id: string; name: string }): { secret: string; uri: string; ticket: string } {
    const secret = new Secret({ size: 20 });
    const label = `${user.name}@${new URL(this.config.publicUrl).hostname}`;
    const uri = new TOTP({ issuer: 'Parapet', label, secret }).toString();
    return { secret: secret.base32, uri, ticket: this.key.seal(`totp ${user.id}`, secret.base32) };
  }

  async addTotp(
    tx: Transaction,
    { id: userId }: Account,
    sealedSecret: string,
    code: string,
  ): Promise<void> {
    const lastStep = this.stepOf(userId, sealedSecret, code);
    if (lastStep === null) {
      throw Refusal.invalid({
        code: ["That is not the app's current code. Check your phone's clock."],
      });
    }
    await this.removeTotp(tx, userId);
    await tx.of(TotpRow).insert({ userId, sealedSecret, lastStep });
  }

  async removeTotp(tx: Transaction, userId: string): Promise<void> {
    await tx.of(TotpRow).delete({ userId });
  }

  recoveryCodesLeft(records: Records, userId: string): Promise<number> {
    return records.of(RecoveryCodeRow).count({ userId });
  }

  async renewRecoveryCodes(tx: Transaction, userId: string): Promise<string[]> {
    const codes = Array.from({ length: RECOVERY_CODES }, newRecoveryCode);
    await this.removeRecoveryCodes(tx, userId);
    await tx.of(RecoveryCodeRow).insertAll(codes.map((code) => this.recoveryRow(userId, code)));
    return codes;
  }

  async removeRecoveryCodes(tx: Transaction, userId: string): Promise<void> {
    await tx.of(RecoveryCodeRow).delete({ userId });
  }

  /** Uses a code up, and says which kind it was; null when it is wrong or was used before. */
  async spend(tx: Transaction, userId: string, code: string): Promise<'totp' | 'recovery' | null> {
    if (await tx.of(RecoveryCodeRow).delete(this.recoveryRow(userId, code))) return 'recovery';
    const totp = await tx.of(TotpRow).findOne({ userId });
    const lastStep = totp && this.stepOf(userId, totp.sealedSecret, code);
    if (lastStep === null) return null;
    return (await tx.of(TotpRow).update({ userId, lastStep: LessThan(lastStep) }, { lastStep }))
      ? 'totp'
      : null;
  }

  private recoveryRow(userId: string, code: string): { userId: string; signature: string } {
    return { userId, signature: this.key.sign('recovery code', userId, plain(code)) };
  }

  private stepOf(userId: string, sealedSecret: string, code: string): number | null {
    const secret = this.key.unseal(`totp ${userId}`, sealedSecret);
    const token = plain(code);
    if (!secret || !/^\d{6}$/.test(token)) return null;
    const [totp, timestamp] = [new TOTP({ secret }), this.clock.now().getTime()];
    const drift = totp.validate({ token, timestamp, window: 1 });
    return drift === null ? null : totp.counter({ timestamp }) + drift;
  }
}
