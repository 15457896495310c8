import { auditView } from '@parapet/api-client';
import type { AuditRecord } from '@parapet/core';
import type { ReactElement } from 'react';
import { auditDetails, NARROW_AUDIT_COLUMNS } from '../details/access';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { ListBrowser } from '../ui/list-browser';
import type { ScreenProps } from '../ui/space';

const VIEW = { ...auditView, columns: NARROW_AUDIT_COLUMNS };

function RecordDetails({ item, ...place }: DetailsProps<AuditRecord>): ReactElement {
  return <DetailsPanel title="Audit record" details={auditDetails(item)} {...place} />;
}

export function AuditScreen({ size }: ScreenProps): ReactElement {
  return <ListBrowser view={VIEW} Details={RecordDetails} size={size} />;
}
