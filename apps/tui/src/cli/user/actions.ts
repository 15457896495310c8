import { usersView } from '@parapet/api-client';
import { api, formatTime, type Role } from '@parapet/core';
import type { Context } from '../context';
import { listing } from '../listing';

export async function addUser(context: Context, body: { name: string; role: Role }): Promise<void> {
  const { client, output } = context;
  const user = await client.call(api.users.invite, { body });
  const expiry = formatTime(user.invitationExpiresAt);
  output.done(`Invited ${user.name} as ${user.role}. This link works once, until ${expiry}:`);
  output.result(user, user.invitationLink);
}

export const listUsers = listing(usersView);
