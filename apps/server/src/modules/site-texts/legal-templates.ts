import type { LegalPageId } from '@parapet/core';
import privacyPolicy from '../../../../../content/legal/privacy-policy.json';
import termsOfService from '../../../../../content/legal/terms-of-service.json';
import { Refusal } from '../../platform/http/refusal';

const TEMPLATES: Record<LegalPageId, typeof privacyPolicy> = {
  'privacy-policy': privacyPolicy,
  'terms-of-service': termsOfService,
};

export function legalTemplate(id: string): { text: string; revisedAt: string } {
  if (!Object.hasOwn(TEMPLATES, id)) throw Refusal.notFound(`legal page called ${id}`);
  const { sections, revisedAt } = TEMPLATES[id as LegalPageId];
  const text = sections
    .map(({ title, lines }, index) => `## ${index + 1}. ${title}\n\n${lines.join('\n')}`)
    .join('\n\n');
  return { text, revisedAt };
}
