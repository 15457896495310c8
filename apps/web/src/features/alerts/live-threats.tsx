import { ALERT_GROUPINGS, type AlertStatusFilter } from '@parapet/core';
import { Keyboard } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { IconButton } from '../../ui/button';
import { Segments } from '../../ui/segments';
import { Select } from '../../ui/select';
import { Empty } from '../../ui/states';
import { useUrlChoice, useUrlState } from '../../ui/url-state';
import { SelectedAlert } from './alert-panel';
import { NoAlerts } from './no-alerts';
import { Groups } from './triage/groups';
import { KeyHelp } from './triage/key-help';
import { Queue } from './triage/queue';
import { useKeys } from './triage/use-keys';

const STATUSES = [
  { id: 'unclosed', label: 'Active' },
  { id: 'open', label: 'Open' },
  { id: 'acknowledged', label: 'Acknowledged' },
  { id: 'closed', label: 'Closed' },
  { id: 'suppressed', label: 'Suppressed' },
  { id: 'all', label: 'All' },
] as const satisfies readonly { id: AlertStatusFilter; label: string }[];

const OWNERS = [
  { id: '', label: "Anyone's" },
  { id: 'me', label: 'Mine' },
  { id: 'nobody', label: 'Unassigned' },
] as const;

const GROUPINGS = [
  { id: '', label: 'Not grouped' },
  ...ALERT_GROUPINGS.map((id) => ({ id, label: `By ${id}` })),
] as const;

/** The triage queue. */
export function LiveThreats(): ReactElement {
  const url = useUrlState();
  const [{ id: status }, setStatus] = useUrlChoice('status', STATUSES);
  const [{ id: assigned }, setAssigned] = useUrlChoice('assigned', OWNERS);
  const [{ id: by }] = useUrlChoice('group', GROUPINGS);
  const [showsKeys, setShowsKeys] = useState(false);
  // Groups and alerts sort by different fields.
  const setGrouping = (group = ''): void => url.set({ group, sort: null });

  const keys = useKeys((key) => {
    if (key === '?') setShowsKeys(true);
    else if (key === 'M') setAssigned(assigned === 'me' ? '' : 'me');
    else if (key === '=')
      setGrouping(GROUPINGS[GROUPINGS.findIndex(({ id }) => id === by) + 1]?.id);
    else return false;
    return true;
  });

  const isEverything = !assigned && (status === 'unclosed' || status === 'all');
  const noneHere = assigned ? (
    <Empty
      title={assigned === 'me' ? 'None is assigned to you' : 'None is unassigned'}
      hint="Other alerts may be waiting."
    />
  ) : (
    <Empty title={`No ${status} alerts`} hint="Alerts of another status may be waiting." />
  );
  const list = {
    filters: { status, assigned: assigned || undefined },
    example: 'severity >= high',
    empty: isEverything ? <NoAlerts /> : noneHere,
    toolbar: (
      <>
        <Segments label="Status" choices={STATUSES} value={status} onChange={setStatus} />
        <Select label="Assignee" choices={OWNERS} value={assigned} onChange={setAssigned} />
        <Select label="Group" choices={GROUPINGS} value={by} onChange={setGrouping} />
        <IconButton icon={Keyboard} label="Keys (?)" onClick={() => setShowsKeys(true)} />
      </>
    ),
  };
  return (
    <div ref={keys}>
      {by ? <Groups by={by} {...list} /> : <Queue {...list} />}
      <SelectedAlert />
      {showsKeys && <KeyHelp onClose={() => setShowsKeys(false)} />}
    </div>
  );
}
