import { SECOND } from '../format/time';
import type { QrChallenge } from './polipus';
import type { SignedIn } from './sessions';

export const POLIPUS_STATES = {
  initial: { progress: 0, label: 'Ready to authenticate' },
  qr_generated: { progress: 25, label: 'QR code generated' },
  scanning: { progress: 50, label: 'Waiting for mobile scan' },
  biometric: { progress: 75, label: 'Capturing biometric data' },
  verifying: { progress: 95, label: 'Verifying credentials' },
  success: { progress: 100, label: 'Authentication complete' },
} as const;
export type PolipusState = keyof typeof POLIPUS_STATES;

export const SCANNING_AFTER = SECOND;
export const LEAVE_AFTER_SUCCESS = 2 * SECOND;
export const CAPTURE_TIME = 2 * SECOND;
const CAPTURE_PROGRESS = 90;

/** Which call failed decides what a console says about it. */
export interface PolipusFailure {
  step: 'generate' | 'verify';
  message: string;
  cause?: unknown;
}

export type PolipusFlow =
  | { state: 'initial'; failure: PolipusFailure | null }
  | { state: 'qr_generated' | 'scanning' | 'biometric' | 'verifying'; challenge: QrChallenge }
  | { state: 'success'; session: SignedIn };

export type PolipusEvent =
  | { type: 'generated'; challenge: QrChallenge }
  | { type: 'reached'; state: 'scanning' | 'biometric' | 'verifying' }
  | { type: 'verified'; session: SignedIn }
  | { type: 'failed'; failure: PolipusFailure }
  | { type: 'reset' };

export const POLIPUS_START: PolipusFlow = { state: 'initial', failure: null };

/** The sign-in as both consoles follow it. It only moves forwards, so a late answer changes nothing. */
export function advancePolipus(flow: PolipusFlow, event: PolipusEvent): PolipusFlow {
  switch (event.type) {
    case 'reset':
      return POLIPUS_START;
    case 'generated':
      return { state: 'qr_generated', challenge: event.challenge };
    case 'failed':
      return flow.state === 'success' ? flow : { state: 'initial', failure: event.failure };
    case 'verified':
      return 'challenge' in flow ? { state: 'success', session: event.session } : flow;
    case 'reached': {
      const isAhead = POLIPUS_STATES[event.state].progress > POLIPUS_STATES[flow.state].progress;
      return 'challenge' in flow && isAhead ? { ...flow, state: event.state } : flow;
    }
  }
}

export function polipusProgress(state: PolipusState, millisecondsInState: number): number {
  const { progress } = POLIPUS_STATES[state];
  if (state !== 'biometric') return progress;
  const captured = Math.min(millisecondsInState / CAPTURE_TIME, 1);
  return Math.round(progress + captured * (CAPTURE_PROGRESS - progress));
}
