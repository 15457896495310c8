import { messageOf } from '@parapet/core';
import { z } from 'zod';
import { Refusal } from '../../platform/http/refusal';
import { OutboundFailure } from '../../platform/outbound/failure';

const MAX_QUOTED_LENGTH = 200;

const REFUSES_CLIENT = "The identity provider does not accept Parapet's client ID and secret";
const OAUTH_ERRORS = new Map([
  ['access_denied', 'The sign-in was cancelled or denied at the identity provider'],
  ['invalid_client', REFUSES_CLIENT],
  ['invalid_grant', 'The identity provider says that this sign-in has expired or was already used'],
  ['invalid_scope', 'The identity provider does not allow the scopes that Parapet asks for'],
]);

// Only the code is read: a provider's description may quote the request, with the secret in it.
const oauthErrorSchema = z.object({ error: z.string().regex(/^[a-z_]{1,60}$/) });
const unauthorisedSchema = z.object({ code: z.literal('OAUTH_WWW_AUTHENTICATE_CHALLENGE') });
const otherIssuerSchema = z.object({
  attribute: z.literal('issuer'),
  body: z.object({ issuer: z.string().max(MAX_QUOTED_LENGTH) }),
});

export function providerFailure(message: string): Refusal {
  return new Refusal(502, 'provider_failed', message);
}

function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

/** Puts an error of openid-client's into plain words. `what` names the step's answer. */
export function explainProviderError(error: unknown, what: string): Refusal {
  const causes = causesOf(error);
  for (const cause of causes) {
    if (cause instanceof Refusal) return cause;
    if (cause instanceof OutboundFailure) {
      return providerFailure(`The identity provider cannot be reached. ${cause.message}`);
    }
    const code = oauthErrorSchema.safeParse(cause).data?.error;
    if (code) {
      const message = OAUTH_ERRORS.get(code) ?? `The identity provider refused (${code})`;
      return new Refusal(403, 'provider_refused', message);
    }
    const issuer = otherIssuerSchema.safeParse(cause).data?.body.issuer;
    if (issuer) return providerFailure(`The identity provider calls itself ${issuer}`);
    if (cause instanceof Response && !cause.ok) {
      return providerFailure(`The identity provider sent HTTP ${cause.status} in place of ${what}`);
    }
  }
  if (unauthorisedSchema.safeParse(error).success) return providerFailure(REFUSES_CLIENT);
  // A parser's message quotes the text that it failed on.
  const own = causes.findLast((cause) => cause instanceof Error && !(cause instanceof SyntaxError));
  const detail = messageOf(own).slice(0, MAX_QUOTED_LENGTH);
  return providerFailure(`The identity provider did not send ${what} (${detail})`);
}
