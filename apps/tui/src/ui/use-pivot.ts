import {
  alertQuery,
  bestMatch,
  cellText,
  countBy,
  LOOKUP_COLUMNS,
  lookUpAll,
  lookupSentence,
  queryForValue,
} from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api, fieldIs, messageOf, narrowHunt, typeOfField, type ListShape } from '@parapet/core';
import { faint, span } from '../text/line';
import type { Choice } from './choice';
import { isObservable, pivotValues } from './pivot-values';
import { useShell } from './shell-context';
import type { ShownValue } from './shown-values';
import { useCopy } from './use-copy';

const WIDEST_LABEL = 28;

/** The list that the values are in, which a pivot can narrow. */
export interface PivotList extends Pick<ListShape, 'fields'> {
  filter: string;
  applyFilter: (filter: string) => void;
  /** Its filter is a hunt. */
  isHunt: boolean;
}

type Way = Choice['options'][number] | false | '' | undefined;

/** A cell may word a value otherwise than its field holds it, or round it. */
function conditionIn({ fields, isHunt }: PivotList, value: ShownValue): string | undefined {
  const { field, eventField, kind, text } = value;
  if (isHunt) return eventField && fieldIs(eventField, text);
  const type = field && typeOfField(fields, field);
  if (!field || !type || type === 'boolean') return undefined;
  if (typeof type !== 'object')
    return kind === 'badge' || (type === 'number') !== (kind === 'quantity')
      ? undefined
      : fieldIs(field, text);
  const choice = type.find((one) => one.toLowerCase() === text.toLowerCase());
  return choice && fieldIs(field, choice);
}

/** Asks on which value, and then where to go from it. Esc leads back from there. */
export function usePivot(): (shown: readonly ShownValue[], list?: PivotList) => void {
  const { choose, goTo, notify } = useShell();
  const client = useClient();
  const copy = useCopy();
  const hunt = (filter: string): void => goTo('hunt', { filter });

  async function lookUp(text: string): Promise<void> {
    const [results, { total }] = await Promise.all([
      lookUpAll(client, [text]),
      client.call(api.indicators.summary),
    ]);
    const facts = results.flatMap((result) =>
      LOOKUP_COLUMNS.map((column) => ({ title: column.title, cell: column.cell(result) }))
        .filter(({ cell }) => cell.kind !== 'none')
        .map(({ title, cell }) => `${title}: ${cellText(cell, new Date())}`),
    );
    const match = results[0] && bestMatch(results[0]);
    const show = (ioc: string): void => goTo('indicators', { filter: fieldIs('ioc', ioc) });
    choose({
      title: 'Look-up',
      question: match || total > 0 ? facts : lookupSentence(results, total),
      options: [
        { label: 'Done' },
        ...(match ? [{ label: 'Show the indicator', pick: () => show(match.ioc) }] : []),
      ],
    });
  }

  function waysFrom(value: ShownValue, list?: PivotList): Way[] {
    const { text, label, eventField, isHunt } = value;
    const copying = { key: 'y', label: 'Copy it', pick: () => copy(text, label) };
    if (isHunt) return [{ key: 'h', label: 'Run this hunt', pick: () => hunt(text) }, copying];
    const is = list && conditionIn(list, value);
    const narrow = (condition: string): void =>
      list?.applyFilter(narrowHunt(list.filter, condition));
    const isName = value.kind !== 'badge' && value.kind !== 'quantity';
    const alerts = isName && alertQuery([text]);
    const count = (field: string): void => hunt(countBy(list?.isHunt ? list.filter : '', field));
    const failed = (error: unknown): void =>
      notify([span(`The look-up failed: ${messageOf(error)}`, { tone: 'critical' })]);
    return [
      is && { key: 'f', label: 'Filter for it', pick: () => narrow(is) },
      is && { key: 'x', label: 'Filter it out', pick: () => narrow(`not ${is}`) },
      isName && { key: 'h', label: 'Hunt it in any field', pick: () => hunt(queryForValue(text)) },
      eventField && {
        key: 'H',
        label: `Hunt it as ${eventField}`,
        pick: () => hunt(fieldIs(eventField, text)),
      },
      eventField && { key: 'c', label: `Count by ${eventField}`, pick: () => count(eventField) },
      alerts && {
        key: 'a',
        label: 'Alerts that name it',
        pick: () => goTo('alerts', { filter: alerts }),
      },
      isObservable(value) && {
        key: 'l',
        label: 'Look it up',
        pick: () => lookUp(text).catch(failed),
      },
      copying,
    ];
  }

  return (shown, list) => {
    const values = pivotValues(shown).filter(
      (one) => waysFrom(one, list).filter(Boolean).length > 1,
    );
    if (values.length === 0) return notify([faint('Nothing here can be pivoted on')]);
    const widest = Math.min(Math.max(...values.map(({ label }) => label.length)), WIDEST_LABEL);
    const from = (value: ShownValue): void =>
      choose({
        title: `Pivot on ${value.label}`,
        question: value.text,
        options: waysFrom(value, list).flatMap((way) =>
          way ? { ...way, label: `${way.key}  ${way.label}` } : [],
        ),
      });
    choose({
      title: 'Pivot on',
      options: values.map((value) => ({
        label: `${value.label.padEnd(widest)}  ${value.text}`,
        pick: () => from(value),
      })),
    });
  };
}
