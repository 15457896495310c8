import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { EVERY_ORGANISATION } from './roles';

export const organisationSchema = z
  .object({
    id: idSchema,
    name: z.string(),
    operator: z.boolean().describe('The organisation that runs this install; the rest are clients'),
    createdAt: timeSchema,
  })
  .meta({ id: 'Organisation' });
export type Organisation = z.infer<typeof organisationSchema>;

export const organisationNameSchema = lineSchema('Name', 100).refine(
  (name) => name !== EVERY_ORGANISATION,
  `"${EVERY_ORGANISATION}" stands for every organisation and cannot be a name`,
);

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
};
