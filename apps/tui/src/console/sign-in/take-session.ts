import { ApiError, type ApiClient } from '@parapet/api-client';
import { api, messageOf, type SignedIn } from '@parapet/core';
import { describeRisk, reportSignIn, tokenOf } from '../../sign-in/steps';
import { span, type Line } from '../../text/line';

export interface Entry {
  client: ApiClient;
  name: string;
  notice: Line;
}

/** Goes on in the same organisation, unless whoever signed in may not see it. */
export async function takeSession(
  before: ApiClient,
  session: SignedIn,
  remember: (client: ApiClient) => void,
): Promise<Entry> {
  let client = before.with({ token: tokenOf(session) });
  const identity = await client.call(api.session.get).catch((error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
    client = client.with({ organisation: undefined });
    return client.call(api.session.get);
  });
  const { name } = identity;
  await reportSignIn(client, identity);
  try {
    remember(client);
  } catch (error) {
    const warning = `The sign-in could not be stored: ${messageOf(error)}`;
    return { client, name, notice: [span(warning, { tone: 'medium' })] };
  }
  const greeting = `Signed in as ${name}. Risk score: ${describeRisk(session)}`;
  return { client, name, notice: [span(greeting, { bold: true })] };
}
