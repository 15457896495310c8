import { code, organisationsView, text } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { findNamed, listing } from '../listing';

export async function addOrganisation(context: Context, body: { name: string }): Promise<void> {
  const organisation = await context.client.call(api.organisations.create, { body });
  context.output.row(organisationsView, organisation);
}

export async function changeOrganisation(
  context: Context,
  input: { organisation: string; name?: string; privateRanges?: string },
): Promise<void> {
  const { name } = input;
  const privateRanges = input.privateRanges?.split(/[\s,]+/).filter(Boolean);
  if (name === undefined && !privateRanges)
    throw new CommandError('Give --name or --private-ranges');
  const { id } = await findNamed(context, api.organisations.list, 'org', input.organisation);
  const changed = await context.client.call(api.organisations.update, {
    params: { id },
    body: { name, privateRanges },
  });
  context.output.details(changed, {
    title: changed.name,
    fields: { ID: code(id), 'Private ranges': text(changed.privateRanges.join(', ') || 'None') },
  });
}

export const listOrganisations = listing(organisationsView);
