import { explorersView, removeExplorer } from '@parapet/api-client';
import { api, type Explorer, type ExplorerSettings } from '@parapet/core';
import type { Context } from '../context';
import { EXIT, type ExitStatus } from '../exit';
import { givenKey } from '../given-key';
import { findNamed, listing } from '../listing';

type SetInput = Omit<ExplorerSettings, 'key' | 'hosted'> & { key?: string | false; own?: true };

const find = (context: Context, given: string): Promise<Explorer> =>
  findNamed(context, api.explorers.list, 'explorer', given);

export async function setExplorer(
  { client, output }: Context,
  { kind, url, network, key, own, automatic }: SetInput,
): Promise<void> {
  const body = { kind, url, network, key: await givenKey(key), hosted: !own, automatic };
  const explorer = await client.call(api.explorers.set, { body });
  output.done(`Set ${explorer.name}. Try it: parapet explorer test ${explorer.id}`);
  if (explorer.hosted && explorer.automatic)
    output.warn(`${explorer.name} will be told the address of every tracked wallet of its chain`);
  output.row(explorersView, explorer);
}

export const listExplorers = listing(explorersView);

export async function testExplorer(
  context: Context,
  { explorer }: { explorer: string },
): Promise<ExitStatus> {
  const { id } = await find(context, explorer);
  const answer = await context.client.call(api.explorers.test, { params: { id } });
  context.output.result(answer, answer.detail);
  return answer.ok ? EXIT.done : EXIT.failed;
}

export async function deleteExplorer(
  context: Context,
  { explorer }: { explorer: string },
): Promise<void> {
  await context.perform(removeExplorer, await find(context, explorer));
}
