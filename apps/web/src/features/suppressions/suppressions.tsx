import { columnFacts, suppressionsView, text, time } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api, type Suppression } from '@parapet/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { ViewAll } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Facts } from '../../ui/facts';
import { Card } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { Ago } from '../../ui/time';
import { alertsPath } from '../alerts/alerts-path';
import { ExtensionForm, SuppressionForm } from './suppression-form';

const SHOWN = 8;

function Hidden({ id }: { id: string }): ReactElement {
  const navigate = useNavigate();
  const q = `suppressionId:${id}`;
  const path = alertsPath(q, 'suppressed');
  return (
    <Card title="What It Has Hidden" aside={<ViewAll to={path} what="hidden alerts" />}>
      <Loaded query={usePage(api.alerts.list, { q, status: 'suppressed', limit: SHOWN })}>
        {({ items }) => (
          <Rows>
            {items.map((alert) => (
              <RowItem
                key={alert.id}
                title={alert.title}
                after={<Ago time={alert.lastSeen} />}
                onOpen={() => void navigate(`${path}&alert=${alert.id}`)}
              />
            ))}
          </Rows>
        )}
      </Loaded>
    </Card>
  );
}

function details(suppression: Suppression): ReactElement {
  const { id, hidden, expiresAt, createdAt, removedBy } = suppression;
  const facts = { Ends: time(expiresAt), Added: time(createdAt), 'Removed by': text(removedBy) };
  return (
    <>
      <Facts facts={{ ...columnFacts(suppressionsView, suppression), ...facts }} />
      {hidden > 0 && <Hidden id={id} />}
    </>
  );
}

function extension(suppression: Suppression): ReactElement | null {
  if (suppression.status !== 'active') return null;
  return (
    <DialogButton
      label="Extend"
      description={suppression.reason}
      needs={api.suppressions.extend}
      item={suppression}
    >
      {(close) => <ExtensionForm suppression={suppression} close={close} />}
    </DialogButton>
  );
}

export function Suppressions(): ReactElement {
  const add = (
    <DialogButton icon={Plus} label="Add Suppression" needs={api.suppressions.create}>
      {(close) => <SuppressionForm close={close} />}
    </DialogButton>
  );
  return (
    <ViewList
      view={suppressionsView}
      noun="Suppression"
      example="expiresAt > now"
      toolbar={add}
      details={details}
      extraActions={extension}
    />
  );
}
