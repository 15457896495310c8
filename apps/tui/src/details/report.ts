import {
  badge,
  code,
  foreignText,
  outcomeBadge,
  severityBadge,
  text,
  type InFile,
  type ReportPart,
  type ReportTable,
} from '@parapet/api-client';
import type { AnalysisStep, Reason } from '@parapet/core';
import { factSection, type Section } from '../text/details';

/** The lines of a tree, before a name. */
export const branch = (depth: number): string => (depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : '');

export function tableSection(title: string, { columns, rows, depths }: ReportTable): Section {
  const inTree = rows.map(([first = text(null), ...rest], at) => [
    'text' in first ? { ...first, text: branch(depths?.[at] ?? 0) + first.text } : first,
    ...rest,
  ]);
  return { title, columns, rows: inTree };
}

export function partSections({ title, facts, table, text: words, note }: ReportPart): Section[] {
  const lines = words?.replaceAll('\t', '    ').split(/\r?\n/);
  const sections = [
    facts && factSection(title, facts),
    table && tableSection(title, table),
    lines && { title, rows: lines.map((line) => [code(line || ' ')]) },
    note && { title, rows: [[text(note)]] },
  ].filter((section): section is Section => Boolean(section && section.rows.length > 0));
  return sections.map((section, at) => ({ ...section, continues: at > 0 }));
}

const placed = (sentence: string, { file }: InFile<object>): string =>
  file ? `${sentence} (${file.name})` : sentence;

export const reasonsSection = (reasons: InFile<Reason>[]): Section => ({
  title: 'Reasons',
  rows: reasons.map((reason) => [
    badge(severityBadge(reason.severity)),
    foreignText(placed(reason.message, reason)),
  ]),
});

export const unfinishedSection = (steps: InFile<AnalysisStep>[]): Section => ({
  title: 'Steps that did not finish',
  rows: steps.map((step) => [
    badge(outcomeBadge(step)),
    foreignText(placed([step.name, step.detail].filter(Boolean).join(': '), step)),
  ]),
});
