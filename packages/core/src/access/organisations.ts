import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { EVERY_ORGANISATION } from './roles';

export const organisationSchema = z
  .object({
    id: idSchema,
    name: z.string(),
    operator: z.boolean().describe('The organisation that runs this install; the rest are clients'),
    privateRanges: z
      .array(z.string())
      .describe("Private networks that a client's checks may reach"),
    createdAt: timeSchema,
  })
  .meta({ id: 'Organisation' });
export type Organisation = z.infer<typeof organisationSchema>;

export const organisationNameSchema = lineSchema('Name', 100).refine(
  (name) => name !== EVERY_ORGANISATION,
  `"${EVERY_ORGANISATION}" stands for every organisation and cannot be a name`,
);

const rangeSchema = z.union([z.cidrv4(), z.cidrv6()], {
  error: 'A range must be written as a network, such as 10.20.0.0/16',
});

const organisationChangesSchema = z
  .object({ name: organisationNameSchema, privateRanges: z.array(rangeSchema).max(100) })
  .partial();
export type OrganisationChanges = z.output<typeof organisationChangesSchema>;

export const organisationEndpoints = {
  list: defineList({
    path: '/api/organisations',
    summary: 'List the organisations that the caller may see',
    access: 'signed-in',
    item: organisationSchema,
    fields: { id: 'keyword', name: 'text', operator: 'boolean', createdAt: 'time' },
    defaultSort: 'name',
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/organisations',
    summary: 'Add a client organisation',
    access: 'operator',
    body: z.object({ name: organisationNameSchema }),
    response: organisationSchema,
    status: 201,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: '/api/organisations/:id',
    summary: 'Rename an organisation, or list the private networks that it may reach',
    access: 'operator',
    body: organisationChangesSchema,
    response: organisationSchema,
  }),
};
