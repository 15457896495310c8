import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';

const TERM_KINDS = ['domain', 'name'] as const;
export type TermKind = (typeof TERM_KINDS)[number];

export const watchedTermSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    kind: z.enum(TERM_KINDS),
    term: z.string(),
    findings: z.number().int().describe('How many notices name it'),
    addedBy: z.string(),
    addedAt: timeSchema,
  })
  .meta({ id: 'WatchedTerm' });
export type WatchedTerm = z.infer<typeof watchedTermSchema>;

const newTermSchema = z.object({
  term: lineSchema('Domain or name', 253),
  kind: z
    .enum(TERM_KINDS, { error: 'Kind must be domain or name' })
    .optional()
    .describe('By default, whatever reads as a domain is one'),
});
export type NewTerm = z.output<typeof newTermSchema>;

export const watchedTermEndpoints = {
  list: defineList({
    path: '/api/watched-terms',
    summary: 'List the domains and company names that are looked for in leak and breach notices',
    access: 'viewer',
    item: watchedTermSchema,
    fields: { id: 'keyword', kind: TERM_KINDS, term: 'text', addedBy: 'keyword', addedAt: 'time' },
    defaultSort: 'term',
  }),
  suggestions: defineEndpoint({
    method: 'GET',
    path: '/api/watched-terms/suggestions',
    summary: 'The domains of the monitored websites that are not watched yet',
    access: 'viewer',
    response: z.array(z.string()),
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/watched-terms',
    summary: 'Watch a domain or a company name, and look for it in every stored notice',
    access: 'analyst',
    body: newTermSchema,
    response: watchedTermSchema,
    status: 201,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/watched-terms/:id',
    summary: 'Stop watching a term. Its alerts stay',
    access: 'analyst',
  }),
};
