import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { proseSchema, timeSchema } from '../api/values';
import { versionSchema } from './site-texts';

/** By id, which is also the path of the page. */
export const LEGAL_TITLES = {
  'privacy-policy': 'Privacy Policy',
  'terms-of-service': 'Terms of Service',
} as const;
export type LegalPageId = keyof typeof LEGAL_TITLES;

const MAX_LEGAL_LENGTH = 50_000;

const legalPageSchema = z
  .object({
    text: z.string().describe('Markdown'),
    template: z.boolean().describe('The model-written template, which the operator has not edited'),
    updatedAt: timeSchema,
    version: versionSchema,
  })
  .meta({ id: 'LegalPage' });
export type LegalPage = z.infer<typeof legalPageSchema>;

export const legalPageEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/legal-pages/:id',
    summary: 'The text of `privacy-policy` or `terms-of-service`',
    access: 'public',
    response: legalPageSchema,
  }),
  update: defineEndpoint({
    method: 'PUT',
    path: '/api/legal-pages/:id',
    summary: "Publish the operator's own text",
    access: 'operator',
    body: z.object({
      text: proseSchema('The text', MAX_LEGAL_LENGTH).min(1, 'The text is required'),
      version: versionSchema,
    }),
    response: legalPageSchema,
  }),
  reset: defineEndpoint({
    method: 'POST',
    path: '/api/legal-pages/:id/reset',
    summary: "Discard the operator's text, and show the template again",
    access: 'operator',
    body: z.object({ version: versionSchema }),
    response: legalPageSchema,
  }),
};
