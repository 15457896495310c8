import { Injectable } from '@nestjs/common';
import type {
  Approval,
  ApprovalRequest,
  PasskeyAnswer,
  QrChallenge,
  SimulatedScan,
} from '@parapet/core';
import { nameKey } from '../../platform/access/name-key';
import { withLocation, type Peer } from '../../platform/access/peer';
import type { OpenedSession } from '../../platform/access/sessions';
import { Users, type Account } from '../../platform/access/users';
import { Config } from '../../platform/config/config';
import { InstallKey } from '../../platform/config/install-key';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { WebAuthn } from '../credentials/webauthn';
import { IdentityCheck, type Proven } from './identity-check';
import { LoginAttempts } from './login-attempts';
import { QrChallenges, UNDECIDED } from './qr-challenges';
import { QrChallengeRow } from './sign-in.entity';
import { SignInService } from './sign-in.service';
import { strangerScope, visitorScope } from './visitor';

const MAX_WRONG_CODES = 3;

/** The Polipus flow: a client waits with its token while the user approves from any device. */
@Injectable()
export class QrSignInService {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly key: InstallKey,
    private readonly users: Users,
    private readonly webAuthn: WebAuthn,
    private readonly challenges: QrChallenges,
    private readonly identity: IdentityCheck,
    private readonly attempts: LoginAttempts,
    private readonly signIns: SignInService,
  ) {}

  async generate(username: string, peer: Peer): Promise<QrChallenge> {
    const challenge = await this.challenges.create(username, peer);
    return {
      ...challenge,
      success: true,
      message: 'QR code generated',
      qrCodeData: `${this.config.publicUrl}/approve#${challenge.secret}`,
      passkeyOptions: this.webAuthn.requestOptions(this.toSign(challenge, 'waiting')),
    };
  }

  /** The session once it is approved; until then, whether the link was opened. */
  async collect(qrToken: string, peer: Peer): Promise<OpenedSession | 'scanning' | 'biometric'> {
    const challenge = await this.challenges.byToken(qrToken);
    if (challenge.state !== 'approved')
      return challenge.state === 'opened' ? 'biometric' : 'scanning';
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      await this.challenges.move(tx, challenge, ['approved'], { state: 'used' });
      const user = await this.users.findByName(tx, challenge.username);
      if (!user || this.stamp(user) !== challenge.approvedAs) {
        throw Refusal.unauthenticated('This account was reset');
      }
      return this.signIns.complete(
        tx,
        user,
        { method: 'qr', secondFactor: challenge.secondFactor },
        peer,
      );
    });
  }

  async completeHere(
    qrToken: string,
    answer: PasskeyAnswer | SimulatedScan,
    peer: Peer,
  ): Promise<OpenedSession> {
    const challenge = await this.challenges.byToken(qrToken);
    const { username } = challenge;
    // Used up before it is judged: one challenge, one try.
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      this.challenges.move(tx, challenge, UNDECIDED, { state: 'used' }),
    );
    const { user, secondFactor } =
      'response' in answer
        ? await this.identity.byPasskey(username, answer, this.toSign(challenge, 'waiting'), peer)
        : await this.identity.asDemoUser(username, peer);
    return this.database.write(SYSTEM_SCOPE, (tx) =>
      this.signIns.complete(tx, user, { method: 'passkey', secondFactor }, peer),
    );
  }

  async open(secret: string, peer: Peer): Promise<ApprovalRequest> {
    const challenge = await this.challenges.byApprovalSecret(secret);
    if (challenge.state === 'waiting')
      await this.decide(challenge, 'qr.open', { state: 'opened' }, peer);
    return {
      ...withLocation(await this.attempts.originOf(challenge)),
      polipusUserId: challenge.username,
      sameAddress: challenge.ipAddress === peer.ipAddress,
      expiresAt: challenge.expiresAt,
      passkeyOptions: this.webAuthn.requestOptions(this.toSign(challenge, 'approving')),
    };
  }

  async approve(
    { secret, shortCode, passkey, password = '', code }: Approval,
    peer: Peer,
  ): Promise<void> {
    const challenge = await this.checkApproval({ secret, shortCode });
    const { username } = challenge;
    const proven = passkey
      ? await this.identity
          .byPasskey(username, passkey, this.toSign(challenge, 'approving'), peer)
          .catch(async (refusal: unknown) => {
            await this.countMistake(challenge);
            throw refusal;
          })
      : await this.identity.byPassword(username, { password, code }, peer);
    await this.approveAs(secret, proven, peer);
  }

  /** The first half of an approval: the link is open, and the short code is right. */
  async checkApproval(given: Pick<Approval, 'secret' | 'shortCode'>): Promise<QrChallengeRow> {
    const challenge = await this.challenges.byApprovalSecret(given.secret);
    await this.checkShortCode(challenge, given.shortCode);
    return challenge;
  }

  /** The second half, once someone has proved who they are. */
  async approveAs(secret: string, { user, secondFactor }: Proven, peer: Peer): Promise<void> {
    const challenge = await this.challenges.byApprovalSecret(secret);
    if (nameKey(challenge.username) !== user.nameKey) {
      throw Refusal.forbidden(
        `The waiting client asks for ${challenge.username}, and you are ${user.name}`,
      );
    }
    await this.decide(
      challenge,
      'qr.approve',
      { state: 'approved', secondFactor, approvedAs: this.stamp(user) },
      peer,
    );
  }

  async deny(secret: string, peer: Peer): Promise<void> {
    const challenge = await this.challenges.byApprovalSecret(secret);
    await this.decide(challenge, 'qr.deny', { state: 'denied' }, peer);
    const user = await this.users.findByName(this.database.read(SYSTEM_SCOPE), challenge.username);
    await this.signIns.fail(
      await this.attempts.draft(challenge.username, user, 'qr', challenge),
      'Denied',
    );
  }

  private async checkShortCode(challenge: QrChallengeRow, typed: string): Promise<void> {
    if (typed.replaceAll(/\s/g, '') === challenge.shortCode) return;
    if (await this.countMistake(challenge)) {
      throw new Refusal(
        403,
        'challenge_denied',
        'Too many wrong codes. Start again on the waiting screen.',
      );
    }
    throw Refusal.invalid({ shortCode: ['That is not the code on the waiting screen'] });
  }

  /** Says whether that was one too many. */
  private countMistake(challenge: QrChallengeRow): Promise<boolean> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const wrongCodes =
        (await tx.of(QrChallengeRow).get(challenge.id, 'challenge')).wrongCodes + 1;
      const tooMany = wrongCodes >= MAX_WRONG_CODES;
      await this.challenges.move(tx, challenge, UNDECIDED, {
        wrongCodes,
        state: tooMany ? 'denied' : 'opened',
      });
      return tooMany;
    });
  }

  private decide(
    challenge: QrChallengeRow,
    action: string,
    changes: Partial<QrChallengeRow>,
    peer: Peer,
  ): Promise<void> {
    const isProven = changes.state === 'approved';
    const scope = isProven ? visitorScope(challenge.username, peer) : strangerScope(peer);
    return this.database.write(scope, async (tx) => {
      await this.challenges.move(tx, challenge, UNDECIDED, changes);
      await this.challenges.record(tx, action, challenge);
    });
  }

  // Each side signs its own challenge, so that an approval cannot pass for a passkey on the waiting device.
  private toSign({ tokenHash }: QrChallengeRow, side: 'waiting' | 'approving'): string {
    return this.key.sign('passkey challenge', tokenHash, side);
  }

  private stamp({ id, passwordHash }: Account): string {
    return this.key.sign('approved user', id, passwordHash);
  }
}
