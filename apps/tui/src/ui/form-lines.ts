import { ApiError } from '@parapet/api-client';
import { faint, fit, gap, lineWidth, span, wrap, type Line } from '../text/line';
import { FieldProblem, SecondThought, type Field } from './form-fields';
import { draftLine, masked, type Draft } from './line-editor';

const LEAST_LABEL_WIDTH = 22;
const LEAST_VALUE_WIDTH = 30;

export interface FormSpace {
  width: number;
  labelWidth: number;
}

/** Room for the longest label with its marker and a gap, where the values can spare it. */
export function formSpace(fields: readonly Field[], width: number): FormSpace {
  const needed = Math.max(...fields.map(({ label }) => lineWidth([span(`› ${label} `)])));
  const labelWidth = Math.max(LEAST_LABEL_WIDTH, Math.min(needed, width - LEAST_VALUE_WIDTH));
  return { width, labelWidth };
}

export function problemsOf(error: unknown, { name, answersFor = [] }: Field): string[] {
  if (error instanceof FieldProblem) return error.field === name ? [error.message] : [];
  const isOwn = (path: string): boolean =>
    [name, ...answersFor].some((own) => path === own || path.startsWith(`${own}.`));
  const all = Object.entries(error instanceof ApiError ? error.errors : {});
  return all.flatMap(([path, messages]) => (isOwn(path) ? messages : []));
}

export function problemLines(
  problem: string,
  error: unknown,
  indent: number,
  width: number,
): Line[] {
  const style = { tone: error instanceof SecondThought ? 'accent' : 'critical' } as const;
  const marked = error instanceof SecondThought ? problem : `✗ ${problem}`;
  return marked
    .split('\n')
    .flatMap((line) => wrap(span(line, style), width - indent))
    .map((part) => [gap(indent), part]);
}

export function restingLine({ label, secret }: Field, text: string, space: FormSpace): Line {
  const value = span(secret ? masked(text) : text);
  return fit([...fit([faint(`  ${label}`)], space.labelWidth), value], space.width);
}

export function currentLine(field: Field, draft: Draft, { width, labelWidth }: FormSpace): Line {
  const lead = fit([span(`› ${field.label}`, { tone: 'accent', bold: true })], labelWidth);
  if (field.options) return [...lead, span(`‹ ${draft.text} ›`, { bold: true })];
  const typed = draftLine(draft, width - labelWidth, field.secret);
  return fit([...lead, ...typed, ...(field.hint ? [faint(` ${field.hint}`)] : [])], width);
}
