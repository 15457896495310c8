import {
  advancePolipus,
  api,
  messageOf,
  POLIPUS_START,
  SCANNING_AFTER,
  SECOND,
  type PasskeyAnswer,
  type PolipusEvent,
  type PolipusFailure,
  type PolipusFlow,
  type QrChallenge,
  type SimulatedScan,
} from '@parapet/core';
import type { ApiClient } from './client';
import { UnreachableError } from './errors';

const POLL_EVERY = SECOND;
const MAX_UNANSWERED = 10;

/** Drives one console's sign-in by QR code or passkey. Fits React's `useSyncExternalStore`. */
export class PolipusSignIn {
  private flow = POLIPUS_START;
  private readonly listeners = new Set<() => void>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Rises whenever what is under way is given up, so that its late answers are dropped. */
  private round = 0;

  constructor(private readonly client: ApiClient) {}

  readonly current = (): PolipusFlow => this.flow;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Resolves once there is a code to show, or a failure; then it polls until someone decides. */
  async start(polipusUserId: string): Promise<void> {
    this.reset();
    const round = this.round;
    try {
      const challenge = await this.client.call(api.polipus.generateQr, { body: { polipusUserId } });
      if (round !== this.round) return;
      this.apply({ type: 'generated', challenge });
      this.timer = setTimeout(() => void this.poll(challenge, round), SCANNING_AFTER);
    } catch (error) {
      this.fail(round, 'generate', error);
    }
  }

  /** Completes it on this device. `capture` asks the authenticator, or in demo mode pretends to. */
  async completeHere(
    capture: (challenge: QrChallenge) => Promise<PasskeyAnswer | SimulatedScan>,
  ): Promise<void> {
    const round = this.abandon();
    try {
      if (!('challenge' in this.flow)) throw new Error('Missing authentication data');
      const { challenge } = this.flow;
      this.apply({ type: 'reached', state: 'biometric' });
      const fingerprintData = await capture(challenge);
      if (round !== this.round) return;
      this.apply({ type: 'reached', state: 'verifying' });
      await this.verify({ qrToken: challenge.qrToken, fingerprintData }, round);
    } catch (error) {
      this.fail(round, 'verify', error);
    }
  }

  /** Also stops the polling: call it when leaving. */
  reset(): void {
    this.abandon();
    this.apply({ type: 'reset' });
  }

  private abandon(): number {
    clearTimeout(this.timer);
    return ++this.round;
  }

  private async poll(challenge: QrChallenge, round: number, unanswered = 0): Promise<void> {
    this.apply({ type: 'reached', state: 'scanning' });
    let missed = 0;
    try {
      await this.verify({ qrToken: challenge.qrToken }, round);
    } catch (error) {
      missed = unanswered + 1;
      const mayPass = error instanceof UnreachableError && missed < MAX_UNANSWERED;
      if (!mayPass) return this.fail(round, 'verify', error);
    }
    if (round === this.round && this.flow.state !== 'success') {
      this.timer = setTimeout(() => void this.poll(challenge, round, missed), POLL_EVERY);
    }
  }

  private async verify(
    body: { qrToken: string; fingerprintData?: PasskeyAnswer | SimulatedScan },
    round: number,
  ): Promise<void> {
    const answer = await this.client.call(api.polipus.verifyBiometric, { body });
    if (round !== this.round) return;
    this.apply({ type: 'reached', state: answer.success ? 'verifying' : answer.state });
    if (answer.success) this.apply({ type: 'verified', session: answer });
  }

  private fail(round: number, step: PolipusFailure['step'], error: unknown): void {
    if (round !== this.round) return;
    const failure = { step, message: messageOf(error), cause: error };
    this.apply({ type: 'failed', failure });
  }

  private apply(event: PolipusEvent): void {
    const next = advancePolipus(this.flow, event);
    if (next === this.flow) return;
    this.flow = next;
    for (const listener of this.listeners) listener();
  }
}
