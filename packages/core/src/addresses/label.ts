import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { addressSchema } from './analysis';
import { LABEL_KINDS } from './terms';

export const addressLabelSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    address: z.string(),
    kind: z.enum(LABEL_KINDS),
    name: z.string(),
    addedBy: z.string(),
    addedAt: timeSchema,
  })
  .meta({ id: 'AddressLabel' });
export type AddressLabel = z.infer<typeof addressLabelSchema>;

const newLabelSchema = z.object({
  address: addressSchema,
  kind: z.enum(LABEL_KINDS, { error: `Kind must be one of ${LABEL_KINDS.join(', ')}` }),
  name: lineSchema('Name', 120).describe('Of the exchange, mixer or ransomware family'),
});
export type NewAddressLabel = z.output<typeof newLabelSchema>;

export const addressLabelEndpoints = {
  list: defineList({
    path: '/api/address-labels',
    summary: "List the team's own labels for addresses",
    access: 'viewer',
    item: addressLabelSchema,
    fields: { id: 'keyword', address: 'text', kind: LABEL_KINDS, name: 'text', addedAt: 'time' },
    defaultSort: 'name',
  }),
  set: defineEndpoint({
    method: 'POST',
    path: '/api/address-labels',
    summary: 'Label an address, in place of any label that it had',
    access: 'analyst',
    body: newLabelSchema,
    response: addressLabelSchema,
    status: 201,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/address-labels/:id',
    summary: 'Remove a label',
    access: 'analyst',
  }),
};
