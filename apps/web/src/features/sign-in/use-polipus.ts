import { ApiError, PolipusSignIn, UnreachableError } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import type { PolipusFailure, PolipusFlow } from '@parapet/core';
import { WebAuthnAbortService } from '@simplewebauthn/browser';
import { useEffect, useState, useSyncExternalStore } from 'react';

function giveUp(signIn: PolipusSignIn): void {
  signIn.reset();
  WebAuthnAbortService.cancelCeremony();
}

interface Polipus {
  signIn: PolipusSignIn;
  flow: PolipusFlow;
  /** Also closes the browser's passkey prompt. */
  reset: () => void;
}

/** One sign-in, given up when the page is left. */
export function usePolipus(): Polipus {
  const client = useClient();
  const [signIn] = useState(() => new PolipusSignIn(client));
  useEffect(() => () => giveUp(signIn), [signIn]);
  const flow = useSyncExternalStore(signIn.subscribe, signIn.current);
  return { signIn, flow, reset: () => giveUp(signIn) };
}

function describe({ message, cause }: PolipusFailure): string {
  const unreadable = cause instanceof ApiError ? !cause.problem : cause instanceof SyntaxError;
  if (unreadable || cause instanceof UnreachableError) {
    return 'Authentication failed. Please try again.';
  }
  return message || 'Invalid User ID. Please verify your credentials.';
}

interface SameDevice {
  /** Stays on after success, while the next page loads. */
  busy: boolean;
  failure: string | null;
  begin: (userId: string) => void;
  cancel: () => void;
}

/** The whole flow in one step, for a passkey on this device. */
export function useSameDeviceSignIn(
  capture: Parameters<PolipusSignIn['completeHere']>[0],
  onSignedIn: () => void,
): SameDevice {
  const { signIn, flow, reset } = usePolipus();
  const [starting, setStarting] = useState(false);

  async function run(userId: string): Promise<void> {
    setStarting(true);
    await signIn.start(userId);
    setStarting(false);
    if (signIn.current().state !== 'qr_generated') return;
    await signIn.completeHere(capture);
    if (signIn.current().state === 'success') onSignedIn();
  }

  return {
    busy: starting || flow.state !== 'initial',
    failure: flow.state === 'initial' && flow.failure ? describe(flow.failure) : null,
    begin: (userId) => void run(userId),
    cancel: reset,
  };
}
