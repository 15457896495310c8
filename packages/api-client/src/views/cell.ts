import { defang, formatAgo, formatCount, formatTime, NO_VALUE, type Severity } from '@parapet/core';

/** Colour means severity or status, and always stands beside a word. */
export type Tone = Severity | 'good' | 'neutral';

export interface Badge {
  label: string;
  tone: Tone;
}

export function severityBadge(severity: Severity): Badge {
  return { label: severity.toUpperCase(), tone: severity };
}

/** What a table cell means. Each client decides how that looks. */
export type Cell =
  | { kind: 'none' }
  | { kind: 'text' | 'code'; text: string }
  /** `exact` is for a value that a number would round. */
  | { kind: 'quantity'; text: string; value: number; exact?: string; tone?: Tone }
  /** An address, domain, hash or user: something to copy, look up and hunt. */
  | { kind: 'observable'; text: string; defanged: boolean }
  | { kind: 'ago' | 'time'; time: string }
  | ({ kind: 'badge' } & Badge);

type Maybe<T> = T | null | undefined;

const NONE: Cell = { kind: 'none' };

export const text = (value: Maybe<string>): Cell => (value ? { kind: 'text', text: value } : NONE);
export const code = (value: Maybe<string>): Cell => (value ? { kind: 'code', text: value } : NONE);
export const ago = (value: Maybe<string>): Cell => (value ? { kind: 'ago', time: value } : NONE);
export const time = (value: Maybe<string>): Cell => (value ? { kind: 'time', time: value } : NONE);
export const badge = (value: Maybe<Badge>): Cell => (value ? { kind: 'badge', ...value } : NONE);

export function quantity(value: Maybe<number>, format = formatCount): Cell {
  if (value === null || value === undefined) return NONE;
  return { kind: 'quantity', text: format(value), value };
}

export function observable(value: Maybe<string>, { defanged = false } = {}): Cell {
  return value ? { kind: 'observable', text: value, defanged } : NONE;
}

/** For people. */
export function cellText(cell: Cell, now: Date): string {
  switch (cell.kind) {
    case 'none':
      return NO_VALUE;
    case 'ago':
      return formatAgo(cell.time, now);
    case 'time':
      return formatTime(cell.time);
    case 'observable':
      return cell.defanged ? defang(cell.text) : cell.text;
    case 'quantity':
      return cell.text;
    default:
      return cellValue(cell);
  }
}

/** For pipes and exports: exact times, values as they are, and nothing for nothing. */
export function cellValue(cell: Cell): string {
  switch (cell.kind) {
    case 'none':
      return '';
    case 'ago':
    case 'time':
      return cell.time;
    case 'badge':
      return cell.label;
    case 'quantity':
      return cell.exact ?? String(cell.value);
    default:
      return cell.text;
  }
}
