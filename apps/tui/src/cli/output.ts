import { code, type Column, type View } from '@parapet/api-client';
import { detailLines, filledFields, type Details } from '../text/details';
import { faint, fit, span, type Line } from '../text/line';
import { paint, plain } from '../text/paint';
import { printable, printableJson } from '../text/printable';
import { layOutTable } from '../text/table';
import { csvBody, csvHeading, rowsOf, tabSeparated } from './delimited';
import type { CommandError } from './exit';
import { allFields, chooseFields, pick, unknownFields, withItems, type Field } from './fields';
import { streamRecords } from './record-stream';

const FALLBACK_WIDTH = 80;
/** Leaves room for the ^C that a terminal echoes, which would otherwise wrap the line. */
const PROGRESS_MARGIN = 3;
const ERASE_LINE = '\r\x1b[K';

export interface Format {
  json?: boolean;
  csv?: boolean;
  fields?: string[];
  /** The command changes nothing, so its answer may be withheld when `fields` is wrong. */
  readsOnly?: boolean;
}

export type Stream = Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'rows'> & {
  write(text: string): unknown;
};

const widthOf = (stream: Stream): number => stream.columns || FALLBACK_WIDTH;
export const takesEscapes = (stream: Stream): boolean =>
  Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
const takesColour = (stream: Stream): boolean => takesEscapes(stream) && !process.env.NO_COLOR;

function writeLines(stream: Stream, lines: readonly Line[]): void {
  const draw = takesColour(stream) ? paint : plain;
  stream.write(lines.map((line) => `${draw(line).trimEnd()}\n`).join(''));
}

const uncut = <Item>(column: Column<Item>): Column<Item> => ({ ...column, priority: 'main' });

/** The view's columns after the id by which other commands take the item. */
export function columnsWithId<Item>(view: View<Item>): Column<Item>[] {
  return [{ title: 'ID', cell: (item) => code(view.id(item)) }, ...view.columns];
}

/**
 * Everything that a command prints. Answers go to standard output: as JSON or CSV when asked, laid
 * out on a terminal, tab-separated in a pipe. All else goes to standard error.
 */
export class Output {
  private showsProgress = false;
  private hasAnswered = false;
  private wrongFields: CommandError | null = null;

  constructor(
    readonly format: Format,
    private readonly out: Stream = process.stdout,
    private readonly err: Stream = process.stderr,
  ) {}

  /** What `report` and `progress` have to draw on. */
  get reportSpace(): { width: number; height: number; inColour: boolean; isLive: boolean } {
    const { err } = this;
    const height = err.rows || Infinity;
    return { width: widthOf(err), height, inColour: takesColour(err), isLive: takesEscapes(err) };
  }

  /** `json` is the answer for `--json`, where that is more than the items. */
  table<Item>(
    columns: readonly Column<Item>[],
    items: readonly Item[],
    json: unknown = items,
  ): void {
    const fields = this.fieldsFor(columns, items);
    if (!fields) {
      this.printTable(columns, items, json);
      return;
    }
    const picked = items.map((item) => pick(fields, item));
    this.printTable(fields, items, withItems(json, items, picked));
  }

  /** A record that was made or changed, as its row of the list. */
  row<Item>(view: View<Item>, item: Item): void {
    this.table(columnsWithId(view), [item], item);
  }

  details(json: unknown, details: Details): void {
    this.record(json, () => {
      if (this.out.isTTY) {
        writeLines(this.out, detailLines(details, widthOf(this.out), new Date()));
        return;
      }
      const { title, summary, sections = [] } = details;
      this.out.write(
        tabSeparated([
          [code('Title'), code(title)],
          ...(summary ? [[code('Summary'), code(summary)]] : []),
          ...filledFields(details).map(([label, cell]) => [code(label), cell]),
          ...sections.flatMap((part) => part.rows.map((row) => [code(part.title), ...row])),
        ]),
      );
    });
  }

  /** An answer that people and pipes get as bare lines, or not at all. */
  result(json: unknown, ...lines: string[]): void {
    this.lines(json, lines);
  }

  /** As `result`, for more lines than a call takes arguments. */
  lines(json: unknown, lines: readonly string[]): void {
    this.record(json, () => this.out.write(lines.map((line) => `${printable(line)}\n`).join('')));
  }

  /** For an answer with no end: the function that prints each record. */
  stream<Item>(
    columns: readonly Column<Item>[],
    changes: Format = {},
  ): Promise<(item: Item) => Promise<void>> {
    this.hasAnswered = true;
    return streamRecords({ ...this.format, ...changes }, columns);
  }

  /** Whether `--csv` or `--fields` asks for another shape than the command's own. */
  get isReshaped(): boolean {
    return Boolean(this.format.csv || this.format.fields);
  }

  /** After the command: says where it could not print as it was asked to. */
  finish(): void {
    if (this.wrongFields) {
      this.warn('The command was carried out, and its whole answer is printed.');
      throw this.wrongFields;
    }
    if (!this.isReshaped || this.hasAnswered) return;
    this.warn(
      `${this.format.csv ? '--csv' : '--fields'} does not apply to what this command prints`,
    );
  }

  /** A reply's body. JSON is not parsed and written again, which could round its numbers. */
  body(text: string, isJson: boolean): void {
    if (text === '') return;
    const safe = isJson ? printableJson(text) : text.split('\n').map(printable).join('\n');
    this.out.write(`${safe.trimEnd()}\n`);
  }

  done(sentence: string): void {
    if (!this.format.json) this.report([[span('✓ ', { tone: 'good' }), span(sentence)]]);
  }

  note(sentence: string): void {
    if (!this.format.json) this.report([[faint(sentence)]]);
  }

  warn(sentence: string): void {
    this.report([[span('warning: ', { tone: 'medium', bold: true }), span(sentence)]]);
  }

  report(lines: readonly Line[]): void {
    this.endProgress();
    writeLines(this.err, lines);
  }

  /** One line that rewrites itself, on a terminal only. */
  progress(text: string): void {
    if (!takesEscapes(this.err)) return;
    this.showsProgress = true;
    this.err.write(`\r${plain(fit([span(text)], widthOf(this.err) - PROGRESS_MARGIN))}`);
  }

  private endProgress(): void {
    if (this.showsProgress) this.err.write(ERASE_LINE);
    this.showsProgress = false;
  }

  private fieldsFor<Item>(
    columns: readonly Column<Item>[],
    items: readonly Item[],
  ): Field<Item>[] | null {
    const { fields: names, readsOnly } = this.format;
    if (!names) return null;
    this.wrongFields = unknownFields(names, columns, items);
    if (this.wrongFields && readsOnly) throw this.wrongFields;
    // What a change answers with, such as a new token, may never be shown again.
    return this.wrongFields ? null : chooseFields(names, columns, items);
  }

  /** An answer with a layout of its own, which is a table of its JSON when it is reshaped. */
  private record(json: unknown, forPeople: () => void): void {
    if (!this.isReshaped) {
      this.answer(json, forPeople);
      return;
    }
    const items: unknown[] = Array.isArray(json) ? json : [json ?? {}];
    this.table(allFields(items), items, json);
  }

  private printTable<Item>(
    columns: readonly Column<Item>[],
    items: readonly Item[],
    json: unknown,
  ): void {
    this.answer(json, () => {
      if (this.format.csv) this.out.write(csvHeading(columns) + csvBody(rowsOf(columns, items)));
      else if (!this.out.isTTY) this.out.write(tabSeparated(rowsOf(columns, items)));
      else if (items.length > 0) {
        // Columns that were asked for are never dropped or cut to fit.
        const width = this.format.fields ? Infinity : widthOf(this.out);
        const shown = this.format.fields ? columns.map(uncut) : columns;
        const { heading, row } = layOutTable(shown, items, { width, now: new Date() });
        writeLines(this.out, [heading, ...items.map((_, index) => row(index))]);
      }
    });
  }

  private answer(json: unknown, forPeople: () => void): void {
    this.endProgress();
    this.hasAnswered = true;
    if (this.format.json) this.body(JSON.stringify(json, null, this.out.isTTY ? 2 : 0), true);
    else forPeople();
  }
}
