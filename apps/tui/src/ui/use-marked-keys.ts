import type { RowAction, View } from '@parapet/api-client';
import { useRowAction } from '@parapet/api-client/react';
import { formatCount, mayCall, messageOf, pluralise } from '@parapet/core';
import { useState } from 'react';
import { faint, span } from '../text/line';
import type { Binding } from './keys/key-table';
import { useShell } from './shell-context';
import type { Marks } from './use-marks';
import { actionKey } from './use-row-keys';

/** A view's row actions, each for those of the marked rows that it applies to. */
export function useMarkedKeys<Item>(view: View<Item>, marks: Marks<Item>): Binding[] {
  const { identity, choose, notify } = useShell();
  const { mutateAsync } = useRowAction<Item>();
  const [isBusy, setIsBusy] = useState(false);

  // One failure does not stop the rest, and its row stays marked for another try.
  async function perform(action: RowAction<Item>, items: Item[]): Promise<void> {
    setIsBusy(true);
    const total = formatCount(items.length);
    const done: Item[] = [];
    const failures: unknown[] = [];
    for (const [at, item] of items.entries()) {
      notify([faint(`${action.label}: ${formatCount(at + 1)} of ${total}…`)]);
      await mutateAsync({ action, item }).then(
        () => done.push(item),
        (error: unknown) => failures.push(error),
      );
    }
    setIsBusy(false);
    marks.clear(failures.length > 0 ? done : undefined);
    const failed = `${action.label} failed for ${formatCount(failures.length)} of ${total}`;
    notify([
      failures.length > 0
        ? span(`${failed}: ${messageOf(failures[0])}`, { tone: 'critical' })
        : span(`${action.label}: done for ${pluralise(done.length, 'row')}`, { bold: true }),
    ]);
  }

  function start(action: RowAction<Item>, items: Item[]): void {
    const pick = (): void => void perform(action, items);
    const [first] = items;
    if (!action.confirm || first === undefined) return pick();
    const label = `${action.label}: ${pluralise(items.length, 'marked row')}`;
    const others =
      items.length > 1 ? ` And the same for ${formatCount(items.length - 1)} more?` : '';
    const question = action.confirm(first) + others;
    choose({ title: label, question, options: [{ label: 'Cancel' }, { label, pick }] });
  }

  if (isBusy) return [];
  const offered = (view.actions ?? []).flatMap((action) => {
    const items = marks.items.filter((item) => action.applies?.(item) ?? true);
    return items.length > 0 && mayCall(identity, action.endpoint) ? [{ action, items }] : [];
  });
  return offered.map(({ action, items }) => {
    // Pause and Resume share a key, and the marked rows may be of both kinds.
    const rivals = offered.filter((other) => other.action.key === action.key);
    if (rivals.length === 1) return actionKey(action, () => start(action, items));
    const options = rivals.map((rival) => ({
      label: `${rival.action.label}: ${pluralise(rival.items.length, 'row')}`,
      pick: () => start(rival.action, rival.items),
    }));
    return actionKey(action, () => choose({ title: 'Which?', options }));
  });
}
