import { useEffect, useRef, type ComponentProps } from 'react';

/** For a table's body: when the focused row leaves, as a closed alert does, the next takes over. */
export function useRowFocus(items: unknown): ComponentProps<'tbody'> {
  const focused = useRef<{ row: Element; body: HTMLTableSectionElement; index: number }>(null);

  useEffect(() => {
    if (!focused.current || focused.current.row.isConnected) return;
    const { body, index } = focused.current;
    focused.current = null;
    if (document.activeElement !== document.body) return;
    body.rows[Math.min(index, body.rows.length - 1)]?.focus();
  }, [items]);

  return {
    onFocus({ target, currentTarget: body }) {
      const row = target.closest('tr');
      if (row) focused.current = { row, body, index: row.sectionRowIndex };
    },
  };
}
