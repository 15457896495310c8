import type { ReactElement } from 'react';
import { AuditTrail } from '../features/audit/audit-trail';
import { VerifyChains } from '../features/audit/verify-chains';
import { Page } from '../ui/page';

export default function AuditPage(): ReactElement {
  return (
    <Page
      title="Audit Trail"
      description="Every change, sign-in, export and download: who, what, when and from where."
      actions={<VerifyChains />}
    >
      <AuditTrail />
    </Page>
  );
}
