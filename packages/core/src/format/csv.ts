// A spreadsheet runs a cell that starts with one of these, even quoted or after white space.
const FORMULA_START = /^[\s\p{Cc}]*[=+\-@＝＋－＠]|^[\t\r\n]/u;
// Where the list separator is a semicolon or a tab, the text after one starts a cell too.
const FORMULA_WITHIN = /([;\t\r\n][ "]*)(?=[=+\-@＝＋－＠])/g;
const BYTE_ORDER_MARK = '\uFEFF';

function csvCell(value: string): string {
  const inert = (FORMULA_START.test(value) ? `'${value}` : value).replace(FORMULA_WITHIN, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

const GUARD = /((?:^|;)[ "]*)'(?=[=+\-@＝＋－＠])/g;

/** A cell without the apostrophes that kept it from being a formula. */
export const unguardedCell = (cell: string): string => cell.replace(GUARD, '$1');

/** More rows for a file that `toCsv` began. */
export function csvRows(rows: readonly (readonly string[])[]): string {
  return rows.map((row) => `${row.map(csvCell).join(',')}\r\n`).join('');
}

/** RFC 4180, marked as UTF-8 for Excel, with no cell that can become a formula. */
export function toCsv(rows: readonly (readonly string[])[]): string {
  return BYTE_ORDER_MARK + csvRows(rows);
}
