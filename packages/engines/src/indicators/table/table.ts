import { unguardedCell } from '@parapet/core';
import { attributeValues } from '../../intel/misp/attribute-values';
import type { ReadContext } from '../../readers/reader';
import { excerpt } from '../../text/read-report';
import { networksOfRange } from '../address-range';
import { normalDeclared, type Declared } from '../declared-type';
import { mayBeFile, notAnIndicator } from '../list-line';
import { normalIndicator, refang, type TypedValue } from '../normal-form';
import { hostOfUrl } from '../url';
import { splitRow } from './cells';
import { typeNamed, typeOfColumn } from './headings';
import type { Layout } from './layout';
import { isFilled, RowDetails, type Details } from './row-details';

const MAX_LINES_IN_A_ROW = 50;
const BETWEEN_VALUES = /[\s,;|]+/;
// A URL may hold any of those but a space.
const BETWEEN_URLS = /\s+|[,;|](?=\s|[a-z]{2,12}:\/\/)/i;

export type AddRow = (values: TypedValue[], details: Details, line: number) => void;

/** Reads the rows under a header. */
export class Table {
  private readonly details: RowDetails;
  private held: { text: string; line: number }[] = [];

  constructor(
    readonly layout: Layout,
    private readonly context: ReadContext,
    private readonly add: AddRow,
  ) {
    this.details = new RowDetails(layout, context);
  }

  get isInsideRow(): boolean {
    return this.held.length > 0;
  }

  read(text: string, line: number): void {
    const { held } = this;
    held.push({ text, line });
    const row = splitRow(held.map((one) => one.text).join('\n'), this.layout.separator);
    if (held.length > MAX_LINES_IN_A_ROW || (held.length > 1 && row.hasStrayQuote)) this.finish();
    else if (!row.isOpen) this.row(row.cells, this.held.splice(0)[0]?.line ?? line);
  }

  /** A quote that never closes does not take the rows after it along. */
  finish(): void {
    for (const { text, line } of this.held.splice(0))
      this.row(splitRow(text, this.layout.separator).cells, line);
  }

  private row(written: string[], line: number): void {
    const cells = written.map(unguardedCell);
    const { roles, headings, valueColumns } = this.layout;
    const isHeaderAgain = valueColumns.every((column) => cells[column] === headings[column]);
    if (!cells.some(isFilled) || (isHeaderAgain && headings.length > 0)) return;
    const { report } = this.context;
    const typeWord = cells[roles.indexOf('type')] ?? '';
    const type = typeNamed(typeWord);
    if (type === 'other') return report.tally('Rows that hold no type of indicator', typeWord);

    const details = this.details.of(cells);
    let values: TypedValue[] = [];
    const filled = valueColumns.filter((column) => isFilled(cells[column]));
    if (filled.length === 0) report.skip(line, 'it has no value');
    for (const column of filled) {
      const [role, cell = ''] = [roles[column], cells[column]];
      const found = typeWord.includes('|')
        ? attributeValues(typeWord, cell, report)
        : this.cellValues(
            role === 'rangeStart' ? `${cell}-${cells[roles.indexOf('rangeEnd')]}` : cell,
            typeOfColumn(headings[column] ?? '') ?? type,
            line,
          );
      if ((role === 'url' || role === 'email') && isReference(cell, found, values)) {
        if (role === 'url') details.link ??= found[0]?.value;
        report.tally(
          'Cells beside an indicator were read as references, in the column',
          headings[column] ?? '',
        );
      } else values = values.concat(found);
    }
    this.add(values, details, line);
  }

  private cellValues(cell: string, declared: Declared | undefined, line: number): TypedValue[] {
    const read = (text: string): TypedValue | undefined => {
      if (!declared) return mayBeFile(text) ? undefined : normalIndicator(text);
      return normalDeclared(declared, text);
    };
    const plain = refang(cell);
    const hasUrl = plain.includes('://');
    const whole = hasUrl ? undefined : read(cell);
    const known = whole ? [whole] : networksOfRange(plain);
    if (known) return known;
    const pieces = plain.split(hasUrl ? BETWEEN_URLS : BETWEEN_VALUES).filter(Boolean);
    const values = pieces.map(read);
    // Words around a value make it a sentence, in which the value may be anything.
    const isSentence = values.filter((value) => !value).length * 2 > values.length;
    const odd = isSentence ? cell : pieces[values.indexOf(undefined)];
    if (odd !== undefined) {
      const isOtherType = declared && normalIndicator(odd);
      this.context.report.skip(
        line,
        isOtherType ? `"${excerpt(odd)}" is not of its stated type` : notAnIndicator(odd),
      );
    }
    return isSentence ? [] : values.filter((value) => value !== undefined);
  }
}

/** After a row's indicator, a link or a mailbox elsewhere that is not defanged is its source. */
function isReference(cell: string, found: TypedValue[], earlier: TypedValue[]): boolean {
  const [first] = found;
  if (!first || earlier.length === 0 || refang(cell) !== cell) return false;
  const host = first.type === 'url' ? hostOfUrl(first.value) : first.value.replace(/.*@/, '');
  return !earlier.some(({ value }) => host === value || host.endsWith(`.${value}`));
}
