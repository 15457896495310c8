import {
  alertStatusBadge,
  attemptBadge,
  cellValue,
  loginAttemptsView,
  severityBadge,
} from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api, SECURITY_EVENTS_QUERY } from '@parapet/core';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Badge } from '../../ui/badge';
import { ViewAll } from '../../ui/button';
import { Card, Stack } from '../../ui/layout';
import { useOwnerCell } from '../../ui/list/organisation-column';
import { RowItem, Rows } from '../../ui/rows';
import { Empty, Loaded } from '../../ui/states';
import { Ago } from '../../ui/time';
import { ALERT_PARAMETER } from '../alerts/alert-panel';
import styles from './access-control.module.css';
import { AccessFigures } from './access-figures';
import { NoneUnresolved } from './security-events';
import { tabPath } from './tab-link';

const SHOWN = 5;

/** A row's second line, which ends with its owner when that could be anyone. */
function useDetail(): (item: unknown, ...parts: (string | null)[]) => string {
  const ownerCell = useOwnerCell();
  return (item, ...parts) => [...parts, cellValue(ownerCell(item))].filter(Boolean).join(' · ');
}

function RecentAttempts(): ReactElement {
  const navigate = useNavigate();
  const detail = useDetail();
  return (
    <Card
      title="Recent Login Attempts"
      aside={<ViewAll to={tabPath('attempts')} what="login attempts" />}
    >
      <Loaded query={usePage(api.loginAttempts.list, { limit: SHOWN })}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty {...loginAttemptsView.empty} />
          ) : (
            <Rows>
              {items.map((attempt) => (
                <RowItem
                  key={attempt.id}
                  title={attempt.username}
                  detail={detail(attempt, attempt.ipAddress, attempt.reason ?? attempt.device)}
                  after={
                    <>
                      <Badge {...attemptBadge(attempt)} />
                      <Ago time={attempt.timestamp} />
                    </>
                  }
                  onOpen={() => void navigate(tabPath('attempts', { selected: attempt.id }))}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Card>
  );
}

function RecentEvents(): ReactElement {
  const navigate = useNavigate();
  const detail = useDetail();
  return (
    <Card
      title="Recent Security Events"
      aside={<ViewAll to={tabPath('events')} what="security events" />}
    >
      <Loaded query={usePage(api.alerts.list, { q: SECURITY_EVENTS_QUERY, limit: SHOWN })}>
        {({ items }) =>
          items.length === 0 ? (
            <NoneUnresolved />
          ) : (
            <Rows>
              {items.map((event) => (
                <RowItem
                  key={event.id}
                  title={event.title}
                  detail={detail(event, alertStatusBadge(event).label, event.source)}
                  after={
                    <>
                      <Badge {...severityBadge(event.severity)} />
                      <Ago time={event.detectedAt} />
                    </>
                  }
                  onOpen={() => void navigate(tabPath('events', { [ALERT_PARAMETER]: event.id }))}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Card>
  );
}

export function AccessOverview(): ReactElement {
  return (
    <Stack>
      <AccessFigures />
      <div className={styles.recent}>
        <RecentAttempts />
        <RecentEvents />
      </div>
    </Stack>
  );
}
