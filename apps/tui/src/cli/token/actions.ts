import { revokeToken, tokensView } from '@parapet/api-client';
import { api, type TokenRole } from '@parapet/core';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { listing } from '../listing';

interface CreateInput {
  role: TokenRole;
  name?: string;
  expires?: number;
}

export async function createToken({ client, output }: Context, input: CreateInput): Promise<void> {
  const { role, name, expires: expiresInDays } = input;
  const created = await client.call(api.tokens.create, { body: { role, name, expiresInDays } });
  output.done(`Created ${created.name} (${created.id}). Copy it now; it is not shown again:`);
  output.result(created, created.token);
}

export const listTokens = listing(tokensView);

export async function revoke(context: Context, { id }: { id: string }): Promise<void> {
  const token = (await context.client.all(api.tokens.list)).find((each) => each.id === id);
  if (!token) throw new CommandError(`No token has the id ${id}. See \`parapet token list\`.`);
  await context.perform(revokeToken, token);
}
