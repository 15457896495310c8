import { disableUser, usersView } from '@parapet/api-client';
import {
  api,
  formatTime,
  type InvitedUser,
  type NewUser,
  type User,
  type UserChanges,
} from '@parapet/core';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { findNamed, listing } from '../listing';

type Named = { name: string };

const findUser = (context: Context, name: string): Promise<User> =>
  findNamed(context, api.users.list, 'user', name);

function showInvitation({ output }: Context, happened: string, user: InvitedUser): void {
  output.done(`${happened}. This link works once, until ${formatTime(user.invitationExpiresAt)}:`);
  output.result(user, user.invitationLink);
}

async function update(context: Context, { id }: User, body: UserChanges): Promise<void> {
  context.output.row(
    usersView,
    await context.client.call(api.users.update, { params: { id }, body }),
  );
}

export async function addUser(context: Context, body: NewUser): Promise<void> {
  const user = await context.client.call(api.users.invite, { body });
  showInvitation(context, `Invited ${user.name} as ${user.role}`, user);
}

export const listUsers = listing(usersView);

export async function changeUser(context: Context, { name, ...changes }: NewUser): Promise<void> {
  if (Object.keys(changes).length === 0)
    throw new CommandError('Give --role, --title or --clearance');
  await update(context, await findUser(context, name), changes);
}

export async function disable(context: Context, { name }: Named): Promise<void> {
  const user = await findUser(context, name);
  if (disableUser.confirm) await context.confirm(disableUser.confirm(user));
  await update(context, user, { disabled: true });
}

export async function enable(context: Context, { name }: Named): Promise<void> {
  await update(context, await findUser(context, name), { disabled: false });
}

export async function reset(context: Context, { name }: Named): Promise<void> {
  const { id, name: known } = await findUser(context, name);
  await context.confirm(`Remove every credential and session of ${known}?`);
  const user = await context.client.call(api.users.reset, { params: { id } });
  showInvitation(context, `Reset ${known}`, user);
}
