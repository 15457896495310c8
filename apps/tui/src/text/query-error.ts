import { ApiError } from '@parapet/api-client';
import { gap, span, spanWidth, type Line } from './line';

const CONTEXT_BEFORE = 50;
const CONTEXT_AFTER = 20;

/** The query with a caret under the place that the server refused, if that is what `error` is. */
export function pointAtError(query: string, error: unknown): Line[] {
  const position = error instanceof ApiError ? error.problem?.position : undefined;
  if (position === undefined) return [];
  const start = Math.max(position - CONTEXT_BEFORE, 0);
  const end = position + CONTEXT_AFTER;
  const before = span((start > 0 ? '…' : '') + query.slice(start, position));
  const after = span(query.slice(position, end) + (end < query.length ? '…' : ''));
  return [
    [gap(2), before, after],
    [gap(2 + spanWidth(before)), span('^', { tone: 'critical', bold: true })],
  ];
}
