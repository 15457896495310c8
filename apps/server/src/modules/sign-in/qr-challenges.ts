import { randomInt } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { CHALLENGE_LIFETIME } from '@parapet/core';
import { In, LessThan, MoreThan } from 'typeorm';
import { Organisations } from '../../platform/access/organisations';
import { senderOf, type Peer } from '../../platform/access/peer';
import { hashSecret, newSecret } from '../../platform/access/secrets';
import { Users } from '../../platform/access/users';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { QrChallengeRow } from './sign-in.entity';
import { strangerScope } from './visitor';

const MAX_OPEN_PER_SENDER = 60;
const SHORT_CODE_DIGITS = 4;

type State = QrChallengeRow['state'];
export const UNDECIDED: State[] = ['waiting', 'opened'];

const ended = (): Refusal =>
  new Refusal(401, 'challenge_ended', 'This QR code has expired or was already used. Start again.');

/** Stores the challenges, and moves each through its states once. */
@Injectable()
export class QrChallenges {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly users: Users,
    private readonly audit: Audit,
    private readonly clock: Clock,
    retention: Retention,
  ) {
    retention.register('QR challenges', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(QrChallengeRow).delete({ expiresAt: LessThan(clock.iso()) }),
      ),
    );
  }

  create(
    username: string,
    peer: Peer,
  ): Promise<QrChallengeRow & { qrToken: string; secret: string }> {
    // The approval secret is short, for a QR code that fits a terminal: 132 bits.
    const [qrToken, secret] = [newSecret(), newSecret().slice(0, 22)];
    const sender = senderOf(peer.ipAddress);
    return this.database.write(strangerScope(peer), async (tx) => {
      const table = tx.of(QrChallengeRow);
      if (
        (await table.count({ sender, expiresAt: MoreThan(this.clock.iso()) })) >=
        MAX_OPEN_PER_SENDER
      ) {
        throw Refusal.tooFast('QR codes', CHALLENGE_LIFETIME);
      }
      const challenge = await table.insert({
        ...peer,
        username,
        sender,
        tokenHash: hashSecret(qrToken),
        approvalHash: hashSecret(secret),
        shortCode: String(randomInt(10 ** SHORT_CODE_DIGITS)).padStart(SHORT_CODE_DIGITS, '0'),
        wrongCodes: 0,
        state: 'waiting',
        secondFactor: false,
        approvedAs: null,
        expiresAt: this.clock.iso(CHALLENGE_LIFETIME),
      });
      await this.record(tx, 'qr.generate', challenge);
      return { ...challenge, qrToken, secret };
    });
  }

  /** For the waiting client. */
  async byToken(qrToken: string): Promise<QrChallengeRow> {
    const challenge = await this.find({ tokenHash: hashSecret(qrToken) }, [
      ...UNDECIDED,
      'approved',
      'denied',
    ]);
    if (challenge.state === 'denied')
      throw new Refusal(403, 'challenge_denied', 'The sign-in was denied');
    return challenge;
  }

  /** For whoever opened the link. */
  byApprovalSecret(secret: string): Promise<QrChallengeRow> {
    return this.find({ approvalHash: hashSecret(secret) }, UNDECIDED);
  }

  /** Refuses when it has meanwhile expired or left those states. */
  async move(
    tx: Transaction,
    { id }: QrChallengeRow,
    from: State[],
    changes: Partial<QrChallengeRow>,
  ): Promise<void> {
    const current = { id, state: In(from), expiresAt: MoreThan(this.clock.iso()) };
    if ((await tx.of(QrChallengeRow).update(current, changes)) === 0) throw ended();
  }

  async record(
    tx: Transaction,
    action: string,
    { username, ipAddress }: QrChallengeRow,
  ): Promise<void> {
    const { id: organisationId } = await this.organisations.operator();
    const user = await this.users.findByName(tx, username);
    await this.audit.record(tx, action, user ?? { id: null, name: username, organisationId }, {
      waitingAt: ipAddress,
    });
  }

  private async find(
    by: { tokenHash: string } | { approvalHash: string },
    states: State[],
  ): Promise<QrChallengeRow> {
    const table = this.database.read(SYSTEM_SCOPE).of(QrChallengeRow);
    const challenge = await table.findOne({
      ...by,
      state: In(states),
      expiresAt: MoreThan(this.clock.iso()),
    });
    if (!challenge) throw ended();
    return challenge;
  }
}
