import type { Detail } from '@parapet/core';
import type { Notes } from '../analyser';

const MAX_QUOTED = 120;

type Cell = NonNullable<Detail['facts']>[number]['value'];

/** A piece of a sample, fit for the middle of a sentence. */
export function quoted(text: string): string {
  const line = text.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ').trim();
  return line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line;
}

/** Shows a text, and has it searched. */
export function showText(notes: Notes, id: string, title: string, text: string): void {
  if (!text.trim()) return;
  notes.detail({ id, title, text });
  notes.text(text);
}

export function showTable(
  notes: Notes,
  id: string,
  title: string,
  columns: string[],
  rows: Cell[][],
): void {
  if (rows.length > 0) notes.detail({ id, title, table: { columns, rows } });
}

/** Facts that are empty or undefined are left out. */
export function showFacts(
  notes: Notes,
  id: string,
  title: string,
  all: Record<string, Cell | undefined>,
): void {
  const facts = Object.entries(all).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [{ name, value }],
  );
  if (facts.length > 0) notes.detail({ id, title, facts });
}
