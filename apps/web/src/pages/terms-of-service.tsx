import type { ReactElement } from 'react';
import { LegalDocument } from '../features/public/legal-document';

export default function TermsOfServicePage(): ReactElement {
  return <LegalDocument id="terms-of-service" />;
}
