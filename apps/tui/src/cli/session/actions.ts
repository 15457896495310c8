import { sessionsView, terminateSession } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { listingWithCountries } from '../listing';

export const listSessions = listingWithCountries(sessionsView);

export async function terminate(context: Context, { id }: { id: string }): Promise<void> {
  const session = (await context.client.all(api.sessions.list)).find((each) => each.id === id);
  if (!session)
    throw new CommandError(`No session has the id ${id}. See \`parapet session list\`.`);
  await context.perform(terminateSession, session);
}
