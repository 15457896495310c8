import { organisationsView } from '@parapet/api-client';
import { api } from '@parapet/core';
import type { Context } from '../context';
import { listing } from '../listing';

export async function addOrganisation(context: Context, body: { name: string }): Promise<void> {
  const organisation = await context.client.call(api.organisations.create, { body });
  context.output.row(organisationsView, organisation);
}

export const listOrganisations = listing(organisationsView);
