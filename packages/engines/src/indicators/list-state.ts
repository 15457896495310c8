import { strictestTlp, type Tlp } from '@parapet/core';
import { tlpMentioned } from '../intel/lenient-fields';
import type { Claim } from '../intel/records';
import type { ReadContext } from '../readers/reader';
import { hasColumns, isComment, MAX_LINE_LENGTH, readListLine } from './list-line';
import type { TypedValue } from './normal-form';
import { splitRow } from './table/cells';
import { guessedLayout, headerLayout, type Layout } from './table/layout';
import type { Details } from './table/row-details';
import { Table } from './table/table';
import { topicsOf, type Topic } from './topics';
import { WalletTally } from './wallet-tally';

const MAX_TITLE_LINES = 10;
const MAX_LINES_BEFORE_HEADER = 200;
const MAX_NOTE_LENGTH = 200;
// A first line like this is a mistyped value, which must not pass for a title.
const VALUE_LIKE = /^\W{0,9}(?:\S+[.:@/]\w|\w{20,}$)/;

/** Follows a list line by line: its titles and header, and which comments speak of which values. */
export class ListState {
  readonly wallets = new WalletTally();
  table: Table | undefined;
  /** Lines that gave a value. */
  rows = 0;
  /** Its header is a log's, and names no column of indicators. */
  isLog = false;
  private claims: Claim[] = [];
  private readonly seen = new Set<string>();
  private commentedHeader: Layout | undefined;
  private hasColumns = false;
  private titles = 0;
  private tlp: Tlp | undefined;
  private head: Topic[] = [];
  private section: Topic[] = [];
  private sectionHasValues = false;

  constructor(private readonly context: ReadContext) {}

  read(text: string, number: number): void {
    if (text.length > MAX_LINE_LENGTH)
      return this.context.report.skip(number, 'it is too long for a list');
    const isAtTop = !this.table && this.rows === 0 && number <= MAX_LINES_BEFORE_HEADER;
    if (isAtTop && this.readsAsHeader(text)) return;
    const { table } = this;
    const isRow =
      /[\p{L}\d]/u.test(text) &&
      (!isComment(text) || text.startsWith(table?.layout.separator ?? '\n'));
    if (table && (isRow || table.isInsideRow)) table.read(text, number);
    else this.readLine(text, number);
  }

  /** The claims since it was last asked. */
  take(): Claim[] {
    const { claims } = this;
    this.claims = [];
    return claims;
  }

  private readsAsHeader(text: string): boolean {
    const header = headerLayout(text);
    if (isComment(text) && !text.startsWith(';')) {
      this.commentedHeader = header ?? this.commentedHeader;
      return false;
    }
    // A comment may only look like a header, so the first row has to agree with it.
    const earlier = this.commentedHeader;
    const agrees =
      earlier && splitRow(text, earlier.separator).cells.length === earlier.headings.length;
    const layout =
      header ??
      (agrees ? earlier : undefined) ??
      (isComment(text) ? undefined : guessedLayout(text));
    if (layout?.valueColumns.length === 0) this.isLog = true;
    else if (layout)
      this.table = new Table(layout, this.context, (values, details, line) =>
        this.add(values, details, line),
      );
    return header !== undefined && this.table !== undefined;
  }

  private readLine(text: string, number: number): void {
    const { report } = this.context;
    const columns = this.hasColumns || (text.includes(',') && hasColumns(text));
    const line = readListLine(text, columns);
    this.hasColumns = columns;
    if (line.kind === 'values') {
      if (columns)
        report.warn(
          'The list has columns but no known header. The values that start each row were read.',
        );
      this.add(
        line.values,
        line.note ? { note: line.note, tags: topicsOf(line.note) } : {},
        number,
      );
    } else if (line.kind === 'comment') {
      this.noteMarking(text);
      if (!VALUE_LIKE.test(line.text)) this.heading(line.text);
    } else if (line.kind === 'blank') {
      // Comments at the top that stand apart speak of the whole list.
      if (this.rows === 0) this.head = [...new Set([...this.head, ...this.section.splice(0)])];
    } else if (this.rows === 0 && this.titles < MAX_TITLE_LINES && !VALUE_LIKE.test(text)) {
      this.titles += 1;
      this.noteMarking(text);
      this.head = [...this.head, ...topicsOf(text)];
      report.warn(`Line ${number} was read as a title.`);
    } else {
      report.skip(number, line.reason);
    }
  }

  private noteMarking(text: string): void {
    this.tlp = strictestTlp([this.tlp, tlpMentioned(text)]) ?? undefined;
  }

  private heading(text: string): void {
    if (this.sectionHasValues) this.section = [];
    this.sectionHasValues = false;
    this.section = [...new Set([...this.section, ...topicsOf(text)])];
  }

  private add(values: TypedValue[], details: Details, line: number): void {
    this.sectionHasValues = true;
    if (values.length > 0) this.rows += 1;
    const note = details.note?.slice(0, MAX_NOTE_LENGTH).replace(/\p{C}/gu, ' ');
    // Nearest first, since the first picks the category of an alert.
    const tags = [...(details.tags ?? []), ...this.section, ...this.head];
    const tlp = details.tlp ?? this.tlp;
    for (const { type, value } of values) {
      if (this.seen.has(value)) continue;
      this.seen.add(value);
      if (type === 'wallet') this.wallets.add(value, line);
      this.claims.push({ kind: 'claim', type, value, ...details, note, tags, tlp });
    }
  }
}
