import { environmentsView, removeSandbox, sandboxesView } from '@parapet/api-client';
import { api, type Sandbox } from '@parapet/core';
import type { Context } from '../context';
import { EXIT, type ExitStatus } from '../exit';
import { givenKey } from '../given-key';
import { findNamed, listing } from '../listing';

interface Chosen {
  sandbox: string;
}

const find = (context: Context, given: string): Promise<Sandbox> =>
  findNamed(context, api.sandboxes.list, 'sandbox', given, 'servers');

export const listEnvironments = listing(environmentsView);
export const listSandboxes = listing(sandboxesView);

export async function addSandbox(
  { client, output }: Context,
  { name, url, key }: { name: string; url: string; key?: string },
): Promise<void> {
  const body = { name, url, token: (await givenKey(key)) ?? undefined };
  const sandbox = await client.call(api.sandboxes.create, { body });
  output.done(`Added ${sandbox.name}`);
  if (sandbox.lastError) output.warn(sandbox.lastError);
  output.row(sandboxesView, sandbox);
}

export async function testSandbox(context: Context, { sandbox }: Chosen): Promise<ExitStatus> {
  const { id } = await find(context, sandbox);
  const asked = await context.client.call(api.sandboxes.refresh, { params: { id } });
  context.output.result(asked, asked.lastError ?? `${asked.name} answers`);
  return asked.lastError ? EXIT.failed : EXIT.done;
}

export async function deleteSandbox(context: Context, { sandbox }: Chosen): Promise<void> {
  await context.perform(removeSandbox, await find(context, sandbox));
}
