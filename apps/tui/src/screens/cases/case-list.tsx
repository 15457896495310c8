import { casesView, TICKET_ACTIONS, type RowAction } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  api,
  CASE_STATUS_FILTERS,
  isWorkedOn,
  mayCall,
  type Case,
  type CaseDetail,
  type CaseStatusFilter,
  type CaseTask,
} from '@parapet/core';
import { useMemo, useState, type ReactElement } from 'react';
import { caseDetails, taskLine } from '../../details/case';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import { useShell, type ShellServices } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useRowKeys, useStartAction } from '../../ui/use-row-keys';
import { closeForm, editForm, newCaseForm, noteForm, taskForm } from './case-forms';

const detailsView = { ...casesView, actions: [...(casesView.actions ?? []), ...TICKET_ACTIONS] };

const tick = (id: string): RowAction<CaseTask> => ({
  label: 'Ticking',
  key: '',
  endpoint: api.cases.updateTask,
  async run(client, { id: task, title, doneAt }) {
    await client.call(api.cases.updateTask, { params: { id, task }, body: { done: !doneAt } });
    return `${doneAt ? 'To do' : 'Done'}: ${title}`;
  },
});

function formKeys({ identity, fill }: ShellServices, one: Case | undefined): Binding[] {
  if (!one || one.status === 'merged' || !mayCall(identity, api.cases.update)) return [];
  return [
    bind('note', () => fill(noteForm(one))),
    bind('longNote', () => fill({ ...noteForm(one), startsInEditor: true })),
    bind('edit', () => fill(editForm(one))),
    ...(isWorkedOn(one) ? [bind('closeCase', () => fill(closeForm(one)))] : []),
  ];
}

function useTaskKeys(one: CaseDetail | undefined): Binding[] {
  const { identity, choose, fill } = useShell();
  const start = useStartAction<CaseTask>();
  if (!one || !isWorkedOn(one) || !mayCall(identity, api.cases.updateTask)) return [];
  const options = [
    ...one.tasks.map((task) => ({ label: taskLine(task), pick: () => start(tick(one.id), task) })),
    { label: 'Add a task', pick: () => fill(taskForm(one)) },
  ];
  return [bind('tasks', () => choose({ title: 'Tick or untick a task', options }))];
}

function CaseDetails({ item, ...place }: DetailsProps<Case>): ReactElement {
  const params = { id: item.id };
  const { data: one, error } = useCall(api.cases.get, { params });
  const timeline = useCall(api.cases.timeline, { params });
  const entries = timeline.data;
  const details = useMemo(() => one && entries && caseDetails(one, entries), [one, entries]);
  const keys = [
    ...useTaskKeys(one),
    ...formKeys(useShell(), one),
    ...useRowKeys(one?.ticketObstacle ? casesView : detailsView, one),
  ];
  return (
    <DetailsPanel
      title="Case"
      details={details}
      error={error ?? timeline.error}
      keys={keys}
      {...place}
    />
  );
}

export function CaseList({ size }: ScreenProps): ReactElement {
  const shell = useShell();
  const [status, setStatus] = useState<CaseStatusFilter>('unclosed');
  const chooseStatus = (): void =>
    shell.choose({
      title: 'Show cases that are',
      options: CASE_STATUS_FILTERS.map((label) => ({ label, pick: () => setStatus(label) })),
      initial: CASE_STATUS_FILTERS.indexOf(status),
    });
  const empty = { title: 'No such cases', hint: 'Press v to show others.' };
  const mayAdd = mayCall(shell.identity, api.cases.create);
  return (
    <ListBrowser
      key={status}
      view={status === 'unclosed' ? casesView : { ...casesView, empty }}
      title={`Cases: ${status}`}
      query={{ status }}
      keys={({ item }) => [
        bind('status', chooseStatus),
        ...(mayAdd ? [bind('add', () => shell.fill(newCaseForm()))] : []),
        ...formKeys(shell, item),
      ]}
      Details={CaseDetails}
      size={size}
    />
  );
}
