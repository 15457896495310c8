import { Injectable } from '@nestjs/common';
import { MINUTE, type Passkey, type PasskeyAnswer } from '@parapet/core';
import type { Account } from '../../platform/access/users';
import { InstallKey } from '../../platform/config/install-key';
import { Database, type Records, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { PasskeyRow } from './credential.entity';
import { WebAuthn } from './webauthn';

const MAX_PASSKEYS = 20;
const CREATION_TIME = 5 * MINUTE;

type NewPasskey = Pick<PasskeyRow, 'credentialId' | 'publicKey' | 'counter'>;

@Injectable()
export class Passkeys {
  constructor(
    private readonly database: Database,
    private readonly webAuthn: WebAuthn,
    private readonly key: InstallKey,
    private readonly clock: Clock,
  ) {}

  of(records: Records, userId: string): Promise<PasskeyRow[]> {
    return records.of(PasskeyRow).find({ userId }, { order: { id: 'ASC' } });
  }

  // The challenge is its own expiry, sealed for this user, so nothing is stored until it is met.
  async creationOptions(records: Records, user: Account): Promise<{ challenge: string }> {
    const challenge = this.key.seal(`new passkey ${user.id}`, this.clock.iso(CREATION_TIME));
    const existing = (await this.of(records, user.id)).map(({ credentialId }) => credentialId);
    return this.webAuthn.creationOptions(user, challenge, existing);
  }

  async verifyCreation(userId: string, answer: PasskeyAnswer): Promise<NewPasskey> {
    const { id, publicKey, counter } = await this.webAuthn.verifyCreation(
      answer,
      (challenge) => (this.key.unseal(`new passkey ${userId}`, challenge) ?? '') > this.clock.iso(),
    );
    return { credentialId: id, publicKey: Buffer.from(publicKey).toString('base64url'), counter };
  }

  async add(tx: Transaction, user: Account, name: string, passkey: NewPasskey): Promise<void> {
    if (user.passkeys >= MAX_PASSKEYS)
      throw Refusal.conflict(`A user may have ${MAX_PASSKEYS} passkeys at most`);
    if (
      await tx.within(SYSTEM_SCOPE).of(PasskeyRow).count({ credentialId: passkey.credentialId })
    ) {
      throw Refusal.conflict('This passkey is already registered');
    }
    await tx
      .of(PasskeyRow)
      .insert({ ...passkey, userId: user.id, name, createdAt: this.clock.iso(), lastUsedAt: null });
  }

  async remove(tx: Transaction, userId: string, id: string): Promise<Passkey> {
    const passkey = await tx.of(PasskeyRow).findOne({ id, userId });
    if (!passkey) throw Refusal.notFound(`passkey with the id ${id}`);
    await tx.of(PasskeyRow).delete({ id });
    return passkey;
  }

  /** Whether one of this user's passkeys signed this challenge. */
  async signed(userId: string, answer: PasskeyAnswer, challenge: string): Promise<boolean> {
    const table = this.database.read(SYSTEM_SCOPE).of(PasskeyRow);
    const passkey = await table.findOne({ userId, credentialId: answer.id });
    if (!passkey) return false;
    const counter = await this.webAuthn.verifyAssertion(answer, challenge, {
      id: passkey.credentialId,
      publicKey: new Uint8Array(Buffer.from(passkey.publicKey, 'base64url')),
      counter: passkey.counter,
    });
    if (counter === null) return false;
    const stillThere = await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(PasskeyRow).update({ id: passkey.id }, { counter, lastUsedAt: this.clock.iso() }),
    );
    return stillThere > 0;
  }
}
