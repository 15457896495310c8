import {
  api,
  formatCount,
  pluralise,
  statusAfter,
  type Alert,
  type AlertAction,
  type AlertBulk,
  type AlertBulkResult,
  type AlertFilters,
} from '@parapet/core';
import type { ApiClient } from './client';
import { VERDICT_ACTIONS } from './views/alerts';
import type { RowAction } from './views/view';

/** What a triage key acts on: alerts as they were seen, or all that a filter matches. */
export type AlertSelection =
  { alerts: readonly Alert[] } | { filter: Partial<AlertFilters> & { q: string }; count: number };

export type TriageOrder = Pick<AlertBulk, 'action' | 'verdict' | 'assignee' | 'comment'>;

const seenIn = (selection: AlertSelection): readonly Alert[] | undefined =>
  'alerts' in selection ? selection.alerts : undefined;

export function onlyAlert(selection: AlertSelection): Alert | undefined {
  const alerts = seenIn(selection);
  return alerts?.length === 1 ? alerts[0] : undefined;
}

export function selectionName(selection: AlertSelection): string {
  return 'alerts' in selection
    ? (onlyAlert(selection)?.title ?? pluralise(selection.alerts.length, 'alert'))
    : pluralise(selection.count, 'matching alert');
}

/** Narrows `api.alerts.assignees` to the alerts' owner, where they have one. */
export function ownerOfSelection(
  selection: AlertSelection,
): Partial<Pick<Alert, 'organisationId' | 'classification'>> {
  const [first, ...rest] = seenIn(selection) ?? [];
  if (!first || rest.some(({ organisationId }) => organisationId !== first.organisationId))
    return {};
  return {
    organisationId: first.organisationId,
    classification: onlyAlert(selection)?.classification,
  };
}

const DONE: Record<TriageOrder['action'], string> = {
  acknowledge: 'Acknowledged',
  close: 'Closed',
  reopen: 'Reopened',
  assign: 'Assigned',
  comment: 'Commented on',
};

export function triageSentence(
  { action }: TriageOrder,
  { changed, skipped, refused }: AlertBulkResult,
): string {
  const [first] = refused;
  return [
    `${DONE[action]} ${pluralise(changed, 'alert')}.`,
    skipped > 0 && `It did not apply to ${formatCount(skipped)}.`,
    first && `${formatCount(refused.length)} left unchanged. ${first.reason}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function triageAction(order: TriageOrder): RowAction<AlertSelection> {
  const { action, verdict, assignee } = order;
  const { label, key } = TRIAGE_COMMANDS[action];
  const closing = VERDICT_ACTIONS.find((one) => one.verdict === verdict);
  const outcome = closing
    ? ` as ${closing.outcome}`
    : action === 'assign'
      ? ` to ${assignee === 'me' ? 'you' : (assignee ?? 'nobody')}`
      : '';
  const next = closing?.next;
  return {
    label,
    key,
    endpoint: api.alerts.bulk,
    next: next && {
      ...next,
      confirm: undefined,
      next: undefined,
      applies: (selection) => {
        const alert = onlyAlert(selection);
        return !!alert && (next.applies?.(alert) ?? true);
      },
      run: (client, selection) => next.run(client, onlyAlert(selection) as Alert),
    },
    async run(client: ApiClient, selection) {
      const which =
        'alerts' in selection
          ? {
              ids: selection.alerts.map(({ id }) => id),
              versions: Object.fromEntries(
                selection.alerts.map(({ id, version }) => [id, version]),
              ),
            }
          : selection.filter;
      const result = await client.call(api.alerts.bulk, { body: { ...which, ...order } });
      const [refusal] = result.refused;
      if (refusal && result.changed === 0) throw new Error(refusal.reason);
      const alert = result.changed === 1 && onlyAlert(selection);
      return alert ? `${DONE[action]}${outcome}: ${alert.title}` : triageSentence(order, result);
    },
  };
}

export interface TriageCommand {
  key: string;
  label: string;
  applies(selection: AlertSelection): boolean;
}

const can =
  (action: AlertAction) =>
  (selection: AlertSelection): boolean =>
    'alerts' in selection
      ? selection.alerts.some(({ status }) => statusAfter(status, action))
      : action !== 'reopen' ||
        ['closed', 'suppressed', 'all'].includes(selection.filter.status ?? '');
const always = (): boolean => true;

/** The keys of triage, the same in both consoles. */
export const TRIAGE_COMMANDS = {
  acknowledge: { key: 'a', label: 'Acknowledge', applies: can('acknowledge') },
  close: { key: 'c', label: 'Close', applies: can('close') },
  reopen: { key: 'o', label: 'Reopen', applies: can('reopen') },
  take: { key: 'i', label: 'Assign to me', applies: always },
  assign: { key: 'A', label: 'Assign', applies: always },
  comment: { key: 'n', label: 'Comment', applies: always },
  escalate: {
    key: 'E',
    label: 'Escalate',
    applies: (selection) => 'alerts' in selection && selection.alerts.some(({ caseId }) => !caseId),
  },
  suppress: {
    key: 's',
    label: 'Suppress',
    applies: (selection) => onlyAlert(selection)?.suppressionId === null,
  },
  block: {
    key: 'B',
    label: 'Block address',
    applies: (selection) => Boolean(onlyAlert(selection)?.address),
  },
} satisfies Record<string, TriageCommand>;
export type TriageCommandName = keyof typeof TRIAGE_COMMANDS;

export function commandsFor(
  selection: AlertSelection,
): (TriageCommand & { name: TriageCommandName })[] {
  return Object.entries<TriageCommand>(TRIAGE_COMMANDS)
    .map(([name, command]) => ({ ...command, name: name as TriageCommandName }))
    .filter((command) => command.applies(selection));
}

/** The commands that need no answer first. On a whole filter they ask before they act. */
export function immediateAction(
  name: TriageCommandName,
  selection: AlertSelection,
): RowAction<AlertSelection> | null {
  if (name !== 'acknowledge' && name !== 'reopen' && name !== 'take') return null;
  const action = triageAction(
    name === 'take' ? { action: 'assign', assignee: 'me' } : { action: name },
  );
  const confirm = (): string => `${TRIAGE_COMMANDS[name].label}: ${selectionName(selection)}?`;
  return 'alerts' in selection ? action : { ...action, confirm };
}

/** For how long to suppress or to block, in minutes. */
export const LASTINGS: Record<string, number> = {
  '1 hour': 60,
  '8 hours': 480,
  '1 day': 1440,
  '7 days': 10_080,
  '30 days': 43_200,
  '90 days': 129_600,
  '1 year': 525_600,
};
