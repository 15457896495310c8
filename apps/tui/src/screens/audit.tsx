import { auditView } from '@parapet/api-client';
import type { AuditRecord } from '@parapet/core';
import type { ReactElement } from 'react';
import { auditDetails, NARROW_AUDIT_COLUMNS } from '../details/access';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { browse, type NamedView } from '../ui/named-view';

const VIEW = { ...auditView, columns: NARROW_AUDIT_COLUMNS };

function RecordDetails({ item, ...place }: DetailsProps<AuditRecord>): ReactElement {
  return <DetailsPanel title="Audit record" details={auditDetails(item)} {...place} />;
}

export const AUDIT_VIEW: NamedView = {
  name: 'audit',
  about: 'The audit trail',
  web: '/audit',
  holds: [auditView],
  ...browse(VIEW, RecordDetails),
};
