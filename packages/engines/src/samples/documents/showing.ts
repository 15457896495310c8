import type { Detail } from '@parapet/core';
import type { Notes } from '../analyser';

const MAX_TEXT = 50_000;
const MAX_ROWS = 200;
const MAX_CELL = 2000;
const MAX_QUOTED = 120;

type Cell = NonNullable<Detail['facts']>[number]['value'];

const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most)}…` : text;
const cell = (value: Cell): Cell => (typeof value === 'string' ? cut(value, MAX_CELL) : value);

/** A piece of a sample, fit for the middle of a sentence. */
export const quoted = (text: string): string =>
  cut(text.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ').trim(), MAX_QUOTED);

/** Shows the start of a text, and has all of it searched. */
export function showText(notes: Notes, id: string, title: string, text: string): void {
  if (!text.trim()) return;
  const omitted = text.length - MAX_TEXT;
  notes.detail({ id, title, text: text.slice(0, MAX_TEXT), ...(omitted > 0 && { omitted }) });
  notes.text(text);
}

export function showTable(
  notes: Notes,
  id: string,
  title: string,
  columns: string[],
  rows: Cell[][],
): void {
  if (rows.length === 0) return;
  const omitted = rows.length - MAX_ROWS;
  const table = { columns, rows: rows.slice(0, MAX_ROWS).map((row) => row.map(cell)) };
  notes.detail({ id, title, table, ...(omitted > 0 && { omitted }) });
}

/** Facts that are empty or undefined are left out. */
export function showFacts(
  notes: Notes,
  id: string,
  title: string,
  all: Record<string, Cell | undefined>,
): void {
  const facts = Object.entries(all).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [{ name, value: cell(value) }],
  );
  if (facts.length > 0) notes.detail({ id, title, facts });
}
