import {
  alertGroupsView,
  alertQueueView,
  alertsView,
  viewQuery,
  type AlertSelection,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  ALERT_GROUPINGS,
  ALERT_STATUS_FILTERS,
  api,
  mayCall,
  type Alert,
  type AlertGroup,
  type AlertGrouping,
  type AlertStatusFilter,
} from '@parapet/core';
import { useMemo, useState, type ReactElement } from 'react';
import { alertDetails } from '../../details/alert';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser, type ListState } from '../../ui/list-browser';
import { useShell } from '../../ui/shell-context';
import { detailValues, rowValues, type ShownValue } from '../../ui/shown-values';
import type { ScreenProps } from '../../ui/space';
import { useRowKeys } from '../../ui/use-row-keys';
import { eventValues } from '../hunt/event-values';
import { alertValues } from './alert-values';
import { Countries, Forecast, Trends } from './figures';
import { useTriageKeys } from './use-triage-keys';

/** The view's own keys, but for those that triage binds. */
const SHORTCUTS = {
  ...alertsView,
  actions: alertsView.actions?.filter(({ key }) => !'ao'.includes(key)),
};
// "No active threats" would be untrue of a list that only lacks, say, closed ones.
const NO_SUCH = { title: 'No such alerts', hint: 'Press v or M to show others.' };

interface ListProps extends ScreenProps {
  title: string;
  filters: { status: AlertStatusFilter; assigned?: 'me' };
  keys: Binding[];
}

export function AlertDetails({ item, ...place }: DetailsProps<{ id: string }>): ReactElement {
  const { data: alert, error } = useCall(api.alerts.get, { params: { id: item.id } });
  const details = useMemo(() => alert && alertDetails(alert), [alert]);
  const keys = [...useTriageKeys()(alert && { alerts: [alert] }), ...useRowKeys(SHORTCUTS, alert)];
  const pivotOn = (): ShownValue[] =>
    alert && details
      ? [...alertValues(alert), ...alert.evidence.flatMap(eventValues), ...detailValues(details)]
      : [];
  return (
    <DetailsPanel
      title="Alert"
      pivotOn={pivotOn}
      details={details}
      error={error}
      keys={keys}
      {...place}
    />
  );
}

function Alerts({ title, filters, keys, only, size }: ListProps & { only?: string }): ReactElement {
  const { identity } = useShell();
  const triageKeys = useTriageKeys();
  const isPlain = filters.status === 'unclosed' && !filters.assigned && !only;
  const view = useMemo(
    () => ({ ...alertQueueView, only, empty: isPlain ? alertsView.empty : NO_SUCH, actions: [] }),
    [only, isPlain],
  );

  function keysFor({ item, marks, total, filter }: ListState<Alert>): Binding[] {
    const alerts = marks.items.length > 0 ? marks.items : item && [item];
    const selection: AlertSelection | undefined = marks.isAll
      ? { filter: { ...filters, q: viewQuery(view, filter) ?? '*' }, count: total }
      : alerts && { alerts };
    return [
      ...triageKeys(selection, () => marks.clear()),
      ...(item && mayCall(identity, api.alerts.bulk) ? [bind('markAll', marks.markAll)] : []),
      ...keys,
    ];
  }

  return (
    <ListBrowser
      view={view}
      title={title}
      query={filters}
      keys={keysFor}
      pivotOn={(alert) => [...alertValues(alert), ...rowValues(alertQueueView, alert)]}
      markKey="markAlert"
      Details={AlertDetails}
      size={size}
    />
  );
}

function Groups(
  props: ListProps & { by: AlertGrouping; onOpen: (group: AlertGroup) => void },
): ReactElement {
  const { title, filters, keys, by, onOpen, size } = props;
  const triageKeys = useTriageKeys();
  const keysFor = ({ item }: ListState<AlertGroup>): Binding[] =>
    item
      ? [
          bind('open', () => onOpen(item)),
          ...triageKeys({ filter: { ...filters, q: item.query }, count: item.alerts }),
          ...keys,
        ]
      : keys;
  return (
    <ListBrowser
      view={alertGroupsView}
      title={`${title}, by ${by}`}
      query={{ ...filters, by }}
      keys={keysFor}
      size={size}
    />
  );
}

export function AlertQueue({ size }: ScreenProps): ReactElement {
  const { choose } = useShell();
  const [status, setStatus] = useState<AlertStatusFilter>('unclosed');
  const [isMine, setIsMine] = useState(false);
  const [grouping, setGrouping] = useState<{ by?: AlertGrouping; opened?: AlertGroup }>({});
  const [figure, setFigure] = useState<'countries' | 'forecast' | 'trends'>();
  const place = { size, onBack: () => setFigure(undefined) };
  if (figure === 'countries') return <Countries status={status} {...place} />;
  if (figure === 'forecast') return <Forecast {...place} />;
  if (figure === 'trends') return <Trends {...place} />;

  const { by, opened } = grouping;
  const chooseStatus = (): void =>
    choose({
      title: 'Show alerts that are',
      options: ALERT_STATUS_FILTERS.map((label) => ({ label, pick: () => setStatus(label) })),
      initial: ALERT_STATUS_FILTERS.indexOf(status),
    });
  const chooseGrouping = (): void =>
    choose({
      title: 'Group by',
      options: [...ALERT_GROUPINGS, undefined].map((one) => ({
        label: one ?? 'nothing',
        pick: () => setGrouping({ by: one }),
      })),
    });
  const title = [`Alerts: ${status}`, isMine && 'mine', opened?.name].filter(Boolean).join(', ');
  const list: ListProps = {
    size,
    title,
    filters: { status, assigned: isMine ? 'me' : undefined },
    keys: [
      ...(opened ? [bind('back', () => setGrouping({ by }))] : []),
      bind('status', chooseStatus),
      bind('mine', () => setIsMine(!isMine)),
      bind('group', chooseGrouping),
      bind('countries', () => setFigure('countries')),
      bind('forecast', () => setFigure('forecast')),
      bind('trends', () => setFigure('trends')),
    ],
  };
  return by && !opened ? (
    <Groups key={by} {...list} by={by} onOpen={(group) => setGrouping({ by, opened: group })} />
  ) : (
    <Alerts key={title} {...list} only={opened?.query} />
  );
}
