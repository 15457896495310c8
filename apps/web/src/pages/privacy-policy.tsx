import type { ReactElement } from 'react';
import { LegalDocument } from '../features/public/legal-document';

export default function PrivacyPolicyPage(): ReactElement {
  return <LegalDocument id="privacy-policy" />;
}
