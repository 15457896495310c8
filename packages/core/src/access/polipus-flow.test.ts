import { expect, it } from 'vitest';
import { advancePolipus, POLIPUS_START, polipusProgress } from './polipus-flow';

const generated = { type: 'generated', challenge: { qrToken: 'token' } };
const reached = (state) => ({ type: 'reached', state });
const verified = { type: 'verified', session: { userId: 'ann' } };
const failed = { type: 'failed', failure: { step: 'verify', message: 'Denied' } };
const after = (...events) => events.reduce(advancePolipus, POLIPUS_START);

it('passes through the six states with their progress', () => {
  const events = [
    generated,
    reached('scanning'),
    reached('biometric'),
    reached('verifying'),
    verified,
  ];
  const states = [0, 1, 2, 3, 4, 5].map((count) => after(...events.slice(0, count)).state);
  expect(states.map((state) => polipusProgress(state, 0))).toEqual([0, 25, 50, 75, 95, 100]);
});

it('rises from 75 to 90 over two seconds of capture', () => {
  expect([0, 1000, 2000, 9000].map((ms) => polipusProgress('biometric', ms))).toEqual([
    75, 83, 90, 90,
  ]);
});

it('drops the challenge on a failure', () => {
  expect(after(generated, failed)).toEqual({ state: 'initial', failure: failed.failure });
});

it('is not moved by late answers', () => {
  expect(after(generated, reached('biometric'), reached('scanning')).state).toBe('biometric');
  expect(after(generated, { type: 'reset' }, verified)).toBe(POLIPUS_START);
  expect(after(generated, verified, failed).state).toBe('success');
});
