import { pluralise } from '@parapet/core';
import { bind, type Binding } from './keys/key-table';
import { useShell } from './shell-context';
import type { ShownValue } from './shown-values';
import { useCopy } from './use-copy';
import { usePivot, type PivotList } from './use-pivot';

const LABEL_WIDTH = 14;

/** The values of each row that a key would act on. They are worked out when it is pressed. */
export type ValueSource = () => ShownValue[][];

interface Pivoting {
  /** Where there is more to pivot on than is shown. */
  values?: () => ShownValue[];
  list?: PivotList;
}

/** With several rows, a column's values, one to a line. */
function byLabel(rows: ShownValue[][]): Pick<ShownValue, 'label' | 'text'>[] {
  if (rows.length === 1) return rows.flat();
  const values = rows.flat();
  return [...new Set(values.map(({ label }) => label))].map((label) => ({
    label,
    text: values.flatMap((value) => (value.label === label ? value.text : [])).join('\n'),
  }));
}

/** The keys that work on any value of any list or details. */
export function useValueKeys(source: ValueSource | undefined, pivoting: Pivoting = {}): Binding[] {
  const { choose } = useShell();
  const copy = useCopy();
  const pivot = usePivot();
  if (!source) return [];

  const chooseCopy = (): void => {
    const rows = source();
    const values = byLabel(rows);
    const everything = values.map(({ label, text }) => `${label}: ${text}`).join('\n');
    const table = rows.map((row) => row.map(({ text }) => text).join('\t')).join('\n');
    choose({
      title: rows.length > 1 ? `Copy from ${pluralise(rows.length, 'row')}` : 'Copy',
      options: [
        ...values.map(({ label, text }) => ({
          label: `${label.padEnd(LABEL_WIDTH)} ${text.replaceAll('\n', ', ')}`,
          pick: () => copy(text, label),
        })),
        { label: 'Everything', pick: () => copy(rows.length > 1 ? table : everything, 'it all') },
      ],
    });
  };
  const { values: pivotable = () => source().flat(), list } = pivoting;
  return [bind('copy', chooseCopy), bind('pivot', () => pivot(pivotable(), list))];
}
