import { Injectable } from '@nestjs/common';
import { CHALLENGE_LIFETIME, messageOf, type PasskeyAnswer } from '@parapet/core';
import type {
  AuthenticationResponseJSON,
  RegistrationResponseJSON,
  WebAuthnCredential,
} from '@simplewebauthn/server';
import { Config } from '../../platform/config/config';
import { Refusal } from '../../platform/http/refusal';

type Options = { challenge: string } & Record<string, unknown>;

// Large, and not needed until someone uses a passkey.
const library = (): Promise<typeof import('@simplewebauthn/server')> =>
  import('@simplewebauthn/server');

/** The WebAuthn ceremonies, always with user verification. Challenges are base64url. */
@Injectable()
export class WebAuthn {
  constructor(private readonly config: Config) {}

  async creationOptions(
    user: { id: string; name: string },
    challenge: string,
    existing: string[],
  ): Promise<Options> {
    const options = await (
      await library()
    ).generateRegistrationOptions({
      rpName: 'Parapet',
      rpID: this.relyingParty,
      userName: user.name,
      userDisplayName: user.name,
      userID: new TextEncoder().encode(user.id),
      excludeCredentials: existing.map((id) => ({ id })),
      authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    });
    return { ...options, challenge };
  }

  /** Names no credential, so it is the same whether or not the user exists. */
  requestOptions(challenge: string): Options {
    return {
      challenge,
      rpId: this.relyingParty,
      userVerification: 'required',
      timeout: CHALLENGE_LIFETIME,
    };
  }

  async verifyCreation(
    answer: PasskeyAnswer,
    isOurs: (challenge: string) => boolean,
  ): Promise<WebAuthnCredential> {
    try {
      const { registrationInfo } = await (
        await library()
      ).verifyRegistrationResponse({
        ...this.expectations(answer),
        response: answer as unknown as RegistrationResponseJSON,
        expectedChallenge: isOurs,
      });
      if (!registrationInfo) throw new Error('its signature is wrong');
      return registrationInfo.credential;
    } catch (error) {
      throw Refusal.invalid({ passkey: [`The passkey was not accepted: ${messageOf(error)}`] });
    }
  }

  /** The passkey's new signature counter, or null when the assertion does not hold. */
  async verifyAssertion(
    answer: PasskeyAnswer,
    challenge: string,
    credential: WebAuthnCredential,
  ): Promise<number | null> {
    const { verifyAuthenticationResponse } = await library();
    try {
      const { verified, authenticationInfo } = await verifyAuthenticationResponse({
        ...this.expectations(answer),
        response: answer as unknown as AuthenticationResponseJSON,
        expectedChallenge: challenge,
        credential,
      });
      return verified ? authenticationInfo.newCounter : null;
    } catch {
      return null;
    }
  }

  private get relyingParty(): string {
    return new URL(this.config.publicUrl).hostname;
  }

  private expectations({ response }: PasskeyAnswer): {
    expectedOrigin: string;
    expectedRPID: string;
    requireUserVerification: true;
  } {
    const { origin } = JSON.parse(Buffer.from(response.clientDataJSON, 'base64url').toString()) as {
      origin: string;
    };
    // An SSH tunnel may bring localhost to any port of the user's own machine.
    const tunnelled = this.relyingParty === 'localhost' && new URL(origin).hostname === 'localhost';
    return {
      expectedOrigin: tunnelled ? origin : this.config.publicUrl,
      expectedRPID: this.relyingParty,
      requireUserVerification: true,
    };
  }
}
