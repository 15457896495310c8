import {
  commandsFor,
  immediateAction,
  onlyAlert,
  ownerOfSelection,
  selectionName,
  triageAction,
  VERDICT_ACTIONS,
  VERDICT_LABELS,
  type AlertSelection,
  type RowAction,
  type TriageCommandName,
} from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api, mayCall, messageOf } from '@parapet/core';
import { span } from '../../text/line';
import type { Binding } from '../../ui/keys/key-table';
import { useShell } from '../../ui/shell-context';
import { useStartAction } from '../../ui/use-row-keys';
import { useEscalate } from '../cases/use-escalate';
import { blockForm, commentForm, suppressionForm } from './forms';

const IN_FOOTER: Partial<Record<TriageCommandName, string>> = {
  acknowledge: 'Ack',
  close: 'Close',
  reopen: 'Reopen',
};

/** The keys of triage for any selection. */
export function useTriageKeys(): (selection?: AlertSelection, onDone?: () => void) => Binding[] {
  const { identity, choose, fill, notify } = useShell();
  const client = useClient();
  const start = useStartAction<AlertSelection>();
  const escalate = useEscalate();

  const run = (
    action: RowAction<AlertSelection>,
    selection: AlertSelection,
    onDone: () => void,
  ): void =>
    start({ ...action, run: (...given) => action.run(...given).finally(onDone) }, selection);

  async function chooseAssignee(selection: AlertSelection, onDone: () => void): Promise<void> {
    const people = await client.call(api.alerts.assignees, { query: ownerOfSelection(selection) });
    choose({
      title: 'Assign',
      question: selectionName(selection),
      options: [...people.map(({ name }) => name), null].map((assignee) => ({
        label: assignee ?? 'Nobody',
        pick: () => run(triageAction({ action: 'assign', assignee }), selection, onDone),
      })),
    });
  }

  function begin(
    name: TriageCommandName,
    selection: AlertSelection,
    onDone: () => void,
  ): Promise<void> | void {
    const immediate = immediateAction(name, selection);
    if (immediate) run(immediate, selection, onDone);
    else if (name === 'comment') fill(commentForm(selection, onDone));
    else if (name === 'suppress') fill(suppressionForm(onlyAlert(selection)));
    else if (name === 'block') fill(blockForm(onlyAlert(selection)));
    else if (name === 'escalate' && 'alerts' in selection)
      return escalate(selection.alerts.map(({ id }) => id));
    else if (name === 'assign')
      return chooseAssignee(selection, onDone).catch((error: unknown) =>
        notify([span(messageOf(error), { tone: 'critical' })]),
      );
    else
      choose({
        title: 'Close',
        question: selectionName(selection),
        options: VERDICT_ACTIONS.map(({ key, verdict }) => ({
          key,
          label: `${key}  ${VERDICT_LABELS[verdict]}`,
          pick: () => run(triageAction({ action: 'close', verdict }), selection, onDone),
        })),
      });
  }

  return (selection, onDone = () => {}) =>
    selection && mayCall(identity, api.alerts.bulk)
      ? commandsFor(selection).map(({ name, key, label }) => ({
          keys: [key],
          label,
          hint: IN_FOOTER[name],
          group: 'Row',
          inFooter: name in IN_FOOTER,
          run: () => begin(name, selection, onDone),
        }))
      : [];
}
