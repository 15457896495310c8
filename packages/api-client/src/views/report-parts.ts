import {
  formatCount,
  SEVERITIES,
  type AnalysisStep,
  type Detail,
  type FoundValue,
  type Reason,
  type SampleVerdict,
  type YaraMatch,
} from '@parapet/core';
import { formatOffset } from '../hex';
import {
  badge,
  code,
  observable,
  quantity,
  severityBadge,
  text,
  type Badge,
  type Cell,
} from './cell';

export interface ReportTable {
  /** The last is the one that may be long. */
  columns: readonly string[];
  rows: Cell[][];
  /** The column whose numbers are places in the file. */
  offsets?: number;
  /** Of each row, in a tree. */
  depths?: number[];
}

/** A titled piece of the report on a file or a dump, which every client draws in its own way. */
export interface ReportPart {
  title: string;
  facts?: Record<string, Cell>;
  table?: ReportTable;
  text?: string;
  /** What is left out of it. */
  note?: string;
}

export const VERDICT_BADGES: Record<SampleVerdict, Badge> = {
  malicious: { label: 'MALICIOUS', tone: 'critical' },
  suspicious: { label: 'SUSPICIOUS', tone: 'high' },
  inconclusive: { label: 'INCONCLUSIVE', tone: 'medium' },
  clean: { label: 'CLEAN', tone: 'good' },
};

/** A verdict's sentence, for where its badge stands beside it. */
export const withoutVerdict = (summary: string): string =>
  revealed(summary.replace(/^(?:Malicious|Suspicious|Inconclusive): /, ''));

const OUTCOME_BADGES: Record<AnalysisStep['outcome'], Badge> = {
  finished: { label: 'Finished', tone: 'good' },
  partial: { label: 'Partial', tone: 'medium' },
  blocked: { label: 'Blocked', tone: 'medium' },
  failed: { label: 'Failed', tone: 'critical' },
};

/** Spells out the marks that turn text around, by which a program's name passes for a PDF's. */
export const revealed = (words: string): string =>
  words.replaceAll(
    /\p{Bidi_Control}/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** For words that a sample's author chose. */
export const foreignText = (words: string | null): Cell => text(words && revealed(words));
export const foreignCode = (words: string | null): Cell => code(words && revealed(words));

export const numberCell = (value: number | null): Cell => code(value?.toString());
export const offsetCell = (offset: number | null): Cell => quantity(offset, formatOffset);
export const outcomeBadge = ({ outcome }: AnalysisStep): Badge => OUTCOME_BADGES[outcome];

export const worstFirst = <Item extends Pick<Reason, 'severity'>>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));

/** No part at all when there are no rows. */
export const tablePart = (title: string, table: ReportTable): ReportPart[] =>
  table.rows.length > 0 ? [{ title, table }] : [];

function detailCell(value: string | number | boolean | null): Cell {
  if (typeof value === 'boolean') return text(value ? 'Yes' : 'No');
  // Ports, years and ids are numbers too, so none is grouped.
  return typeof value === 'number' ? quantity(value, String) : foreignText(value);
}

function detailTable({ columns, rows }: NonNullable<Detail['table']>): ReportTable {
  const offsets = columns.indexOf('Offset');
  const cells = rows.map((row) =>
    row.map((value, at) =>
      at === offsets && typeof value === 'number' ? offsetCell(value) : detailCell(value),
    ),
  );
  return { columns, rows: cells, offsets };
}

export function detailPart(detail: Detail): ReportPart {
  const { title, facts, table, omitted } = detail;
  const named: Record<string, Cell> = Object.create(null) as Record<string, Cell>;
  for (const { name, value } of facts ?? []) {
    // A mail can repeat a header, and each is evidence.
    let label = revealed(name);
    for (let nth = 2; label in named; nth++) label = `${revealed(name)} (${nth})`;
    named[label] = detailCell(value);
  }
  return {
    title: revealed(title),
    facts: facts && named,
    table: table && detailTable(table),
    text: detail.text && revealed(detail.text),
    note: omitted
      ? `${formatCount(omitted)} more ${detail.text === undefined ? 'rows' : 'characters'} are past the limit.`
      : undefined,
  };
}

export const matchPart = (match: YaraMatch): ReportPart => ({
  title: `YARA rule ${match.rule}`,
  facts: {
    Severity: badge(severityBadge(match.severity)),
    Description: text(match.description),
    Author: text(match.author),
    Tags: text(match.tags.join(', ')),
  },
  table: {
    columns: ['Offset', 'Bytes', 'Pattern'],
    rows: match.patterns.map(({ name, offset, length }) => [
      offsetCell(offset),
      quantity(length),
      code(name),
    ]),
    offsets: 0,
  },
});

const isListed = ({ listedBy }: FoundValue): number => Number(listedBy.length > 0);

export const valuesPart = (values: readonly FoundValue[]): ReportPart[] =>
  tablePart('Indicators', {
    columns: ['Offset', 'Type', 'Listed by', 'Times', 'Events', 'Value'],
    rows: values
      .toSorted((a, b) => isListed(b) - isListed(a) || (b.events ?? 0) - (a.events ?? 0))
      .map((found) => [
        offsetCell(found.offset),
        text(found.encoding === 'utf-16' ? `${found.type}, UTF-16` : found.type),
        badge(isListed(found) ? { label: found.listedBy.join(', '), tone: 'high' } : null),
        quantity(found.count),
        quantity(found.events),
        observable(found.value, { defanged: true }),
      ]),
    offsets: 0,
  });

export const stepsPart = (steps: readonly AnalysisStep[]): ReportPart[] =>
  tablePart('Steps', {
    columns: ['Step', 'Outcome', 'Detail'],
    rows: steps.map((step) => [
      text(step.name),
      badge(outcomeBadge(step)),
      foreignText(step.detail),
    ]),
  });
