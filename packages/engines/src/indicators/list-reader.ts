import type { Claim } from '../intel/records';
import { recogniseByLines } from '../readers/detection';
import type { Reader, Recognition, Sample } from '../readers/reader';
import { readLines } from '../text/lines';
import type { ReadReport } from '../text/read-report';
import { hasColumns, readListLine } from './list-line';
import type { TypedValue } from './normal-form';
import { topicsOf, type Topic } from './topics';
import { WalletTally } from './wallet-tally';

const MAX_TITLE_LINES = 5;
const MAX_NOTE_LENGTH = 200;
const SENTENCE_WORDS = 12;
// A first line like this is a mistyped value, which must not pass for a title.
const VALUE_LIKE = /^\W*(?:\S+[.:@/]\w\S*|\w{20,}$)/;

/** Follows a list line by line: which lines are titles, and which comments speak of which values. */
class ListState {
  readonly wallets = new WalletTally();
  private readonly seen = new Set<string>();
  private inTable = false;
  private titles = 0;
  private head: Topic[] = [];
  private section: Topic[] = [];
  private sectionHasValues = false;

  constructor(private readonly report: ReadReport) {}

  read(text: string, number: number, into: Claim[]): void {
    if (!this.inTable && text.includes(',') && hasColumns(text)) {
      this.inTable = true;
      this.report.warn('The list has columns. The values that start each row were read.');
    }
    const line = readListLine(text, this.inTable);
    if (line.kind === 'values') {
      for (const value of line.values) this.add(value, line.note, number, into);
    } else if (line.kind === 'comment') {
      if (!VALUE_LIKE.test(line.text)) this.heading(line.text);
    } else if (line.kind === 'blank') {
      // Comments at the top that stand apart speak of the whole list.
      if (this.seen.size === 0) this.head = [...new Set([...this.head, ...this.section.splice(0)])];
    } else if (this.seen.size === 0 && this.titles < MAX_TITLE_LINES && !VALUE_LIKE.test(text)) {
      this.titles += 1;
      this.head = [...this.head, ...topicsOf(text)];
      this.report.warn(`Line ${number} was read as a title.`);
    } else {
      this.report.skip(number, line.reason);
    }
  }

  private heading(text: string): void {
    if (this.sectionHasValues) this.section = [];
    this.sectionHasValues = false;
    this.section = [...new Set([...this.section, ...topicsOf(text)])];
  }

  private add({ type, value }: TypedValue, note: string, line: number, into: Claim[]): void {
    this.sectionHasValues = true;
    if (this.seen.has(value)) return;
    this.seen.add(value);
    if (type === 'wallet') this.wallets.add(value, line);
    into.push({
      kind: 'claim',
      type,
      value,
      note: note && note.slice(0, MAX_NOTE_LENGTH).replace(/\p{C}/gu, ' '),
      // Nearest first, since the first picks the category of an alert.
      tags: [...(note ? topicsOf(note) : []), ...this.section, ...this.head],
    });
  }
}

function recognise({ lines }: Sample): Recognition {
  const inTable = lines.some(hasColumns);
  const kindOf = (line: string): string => readListLine(line, inTable).kind;
  const content = lines.filter((line) => !['blank', 'comment'].includes(kindOf(line)));
  const fits = (line: string): boolean => kindOf(line) === 'values';
  const recognition = recogniseByLines(content, fits);
  const isProse = content.some((line) => !fits(line) && line.split(' ').length >= SENTENCE_WORDS);
  return recognition === 'possible' && isProse ? 'no' : recognition;
}

/** One value a line, as people save such lists. A value that is repeated comes out once. */
export const indicatorListReader: Reader<Claim> = {
  id: 'indicators',
  title: 'Indicator list (one value a line)',
  recognise,
  async *read(source, { report }) {
    const state = new ListState(report);
    for await (const { firstLine, lines } of readLines(source, report)) {
      const entries: Claim[] = [];
      for (const [index, line] of lines.entries()) state.read(line, firstLine + index, entries);
      yield entries;
    }
    for (const warning of state.wallets.warnings()) report.warn(warning);
  },
};
