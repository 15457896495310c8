import type { RowAction, View } from '@parapet/api-client';
import { useRowAction } from '@parapet/api-client/react';
import { mayCall, messageOf } from '@parapet/core';
import { faint, span } from '../text/line';
import type { Binding } from './keys/key-table';
import { useShell } from './shell-context';

/** Runs an action, asking first where it says to, and tells in the footer how it went. */
export function useStartAction<Item>(): (action: RowAction<Item>, item: Item) => void {
  const { choose, notify } = useShell();
  const { mutateAsync } = useRowAction<Item>();
  const perform = (action: RowAction<Item>, item: Item): void => {
    notify([faint(`${action.label}…`)]);
    mutateAsync({ action, item }).then(
      (sentence) => {
        notify([span(sentence, { bold: true })]);
        const { next } = action;
        if (!next || !(next.applies?.(item) ?? true)) return;
        const options = [{ label: 'No' }, { label: next.label, pick: () => perform(next, item) }];
        choose({ title: 'Go on?', question: sentence, options });
      },
      (error: unknown) =>
        notify([span(`${action.label} failed: ${messageOf(error)}`, { tone: 'critical' })]),
    );
  };
  return (action, item) => {
    if (!action.confirm) return perform(action, item);
    const { label } = action;
    const options = [{ label: 'Cancel' }, { label, pick: () => perform(action, item) }];
    choose({ title: label, question: action.confirm(item), options });
  };
}

export function actionKey<Item>({ key, label, short }: RowAction<Item>, run: () => void): Binding {
  return { keys: [key], label, hint: short, group: 'Row', inFooter: true, run };
}

/** The keys of those of a view's actions that apply to the item, and that the user may run. */
export function useRowKeys<Item>(view: View<Item>, item: Item | undefined): Binding[] {
  const { identity } = useShell();
  const start = useStartAction<Item>();
  if (item === undefined) return [];
  return (view.actions ?? [])
    .filter((action) => mayCall(identity, action.endpoint) && (action.applies?.(item) ?? true))
    .map((action) => actionKey(action, () => start(action, item)));
}
