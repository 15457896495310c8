import { deleteWarningList, warningListsView } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { findNamed, listing } from '../listing';

export const listWarningLists = listing(warningListsView);

export async function removeWarningList(context: Context, input: { list: string }): Promise<void> {
  const list = await findNamed(context, api.warningLists.list, 'warning-list', input.list);
  if (!deleteWarningList.applies?.(list))
    throw new CommandError(`${list.name} is shared by the source ${list.source}. Remove that.`);
  await context.perform(deleteWarningList, list);
}
