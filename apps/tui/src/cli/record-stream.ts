import { cellText, type Column } from '@parapet/api-client';
import { spelled } from '../text/ascii';
import { printable, printableJson } from '../text/printable';
import { csvBody, csvHeading, rowsOf, tabSeparated } from './delimited';
import { toStandardOutput } from './destination';
import { chooseFields, pick } from './fields';
import type { Format } from './output';

/** Starts an answer that has no end. The function that it returns prints one record as one line. */
export async function streamRecords<Item>(
  { json, csv, fields: names }: Format,
  columns: readonly Column<Item>[],
): Promise<(item: Item) => Promise<void>> {
  if (csv) await toStandardOutput(csvHeading(names?.map((title) => ({ title })) ?? columns));
  const lineOf = (item: Item): string => {
    const fields = names && chooseFields(names, columns, [item]);
    if (json) return `${printableJson(JSON.stringify(fields ? pick(fields, item) : item))}\n`;
    const rows = rowsOf(fields ?? columns, [item]);
    if (csv) return csvBody(rows);
    if (!process.stdout.isTTY) return tabSeparated(rows);
    const cells = rows.flat().map((cell) => printable(cellText(cell, new Date())));
    return `${spelled(cells.join('  '))}\n`;
  };
  return (item) => toStandardOutput(lineOf(item));
}
