import { auditView, code, columnFacts, text } from '@parapet/api-client';
import type { AuditRecord } from '@parapet/core';
import type { ReactElement } from 'react';
import { Facts } from '../../ui/facts';
import { Card } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Notice } from '../../ui/notice';

function RecordDetails({ record }: { record: AuditRecord }): ReactElement {
  const details = Object.entries(record.details).map(
    ([name, value]) =>
      [name, typeof value === 'string' ? text(value) : code(JSON.stringify(value))] as const,
  );
  return (
    <>
      {record.reportedByClient && (
        <Notice tone="info">
          A client signed in as {record.actor} reported this. The server did not see it happen.
        </Notice>
      )}
      <Card padded>
        <Facts
          facts={{
            ...columnFacts(auditView, record),
            'Target id': code(record.targetId),
            Hash: code(record.hash),
          }}
        />
      </Card>
      {details.length > 0 && (
        <Card padded title="Details">
          <Facts facts={Object.fromEntries(details)} />
        </Card>
      )}
    </>
  );
}

export function AuditTrail(): ReactElement {
  return (
    <ViewList
      view={auditView}
      noun="Audit record"
      example="action:user.*"
      details={(record) => <RecordDetails record={record} />}
    />
  );
}
