import { useCall } from '@parapet/api-client/react';
import { api, type PasskeyAnswer } from '@parapet/core';
import {
  browserSupportsWebAuthn,
  startAuthentication,
  startRegistration,
  type PublicKeyCredentialCreationOptionsJSON,
} from '@simplewebauthn/browser';
import { passkeyObstacle } from './passkey-obstacle';

type Options = { challenge: string };

// To protect privacy, browsers give one error for a closed prompt and for a missing passkey.
const PROMPT_FAILURES: Record<string, string> = {
  NotAllowedError:
    'No passkey was used: the prompt was closed, or this device could not offer one.',
  InvalidStateError: 'This device already holds a passkey for your account.',
};

async function answerTo(prompt: Promise<{ id: string; response: object }>): Promise<PasskeyAnswer> {
  try {
    return (await prompt) as PasskeyAnswer;
  } catch (error) {
    const explanation = error instanceof Error && PROMPT_FAILURES[error.name];
    throw explanation ? new Error(explanation, { cause: error }) : error;
  }
}

export function askPasskey({
  passkeyOptions,
}: {
  passkeyOptions: Options;
}): Promise<PasskeyAnswer> {
  return answerTo(startAuthentication({ optionsJSON: passkeyOptions }));
}

export function createPasskey(options: Options): Promise<PasskeyAnswer> {
  const optionsJSON = options as PublicKeyCredentialCreationOptionsJSON;
  return answerTo(startRegistration({ optionsJSON }));
}

/** Why passkeys cannot work on this page; null when they can. */
export function usePasskeyObstacle(): string | null {
  const { origin } = window.location;
  return passkeyObstacle({
    origin,
    publicUrl: useCall(api.system.info).data?.publicUrl ?? origin,
    secureContext: window.isSecureContext,
    browserHasPasskeys: browserSupportsWebAuthn(),
  });
}
