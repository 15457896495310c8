// A CSV parser stops at the first stray quote, and vendors' files have them. This loses one row at most.

export const SEPARATORS = ['\t', ';', ',', '|'] as const;
export type Separator = (typeof SEPARATORS)[number];

export interface Cells {
  cells: string[];
  /** A quote is still open at the end, so the row may go on in the next line. */
  isOpen: boolean;
  /** A cell begins with a quote that does not end it. */
  hasStrayQuote: boolean;
}

const QUOTED = / *"([^"]*(?:""[^"]*)*)("?) */y;

export function splitRow(text: string, separator: Separator): Cells {
  const row: Cells = { cells: [], isOpen: false, hasStrayQuote: false };
  for (let at = 0; at <= text.length;) {
    QUOTED.lastIndex = at;
    const [whole = '', inner, closing] = QUOTED.exec(text) ?? [];
    let end = at + whole.length;
    if (inner !== undefined && closing && (end === text.length || text[end] === separator)) {
      row.cells.push(inner.replaceAll('""', '"').trim());
    } else {
      row.isOpen ||= inner !== undefined && !closing;
      row.hasStrayQuote ||= Boolean(closing);
      end = text.indexOf(separator, at);
      if (end < 0) end = text.length;
      row.cells.push(text.slice(at, end).trim());
    }
    at = end + 1;
  }
  return row;
}
