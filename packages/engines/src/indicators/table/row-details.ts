import { distinct, isWebLink, tlpNamed } from '../../intel/lenient-fields';
import type { Claim } from '../../intel/records';
import type { ReadContext } from '../../readers/reader';
import { TimeReader } from '../../readers/times';
import { threatsOf } from '../topics';
import { typeNamed, type Role } from './headings';
import type { Layout } from './layout';

export type Details = Omit<Claim, 'kind' | 'type' | 'value'>;

const MAX_TAGS = 30;
const NOTHING = /^(?:|-|n\/a|none|null|unknown)$/i;
const DOTTED_DAY = /^(\d\d?)\.(\d\d?)\.(\d{4})/;
const MONTH_THEN_DAY = /^([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4})$/i;
const DAY_THEN_MONTH = /^(\d\d?)[ -]([a-z]{3})[a-z]*[ -](\d{4})$/i;
// STIX's scale for these words.
const CONFIDENCE_WORDS = new Map([
  ['low', 0.15],
  ['medium', 0.5],
  ['moderate', 0.5],
  ['high', 0.85],
]);

export function isFilled(cell: string | undefined): cell is string {
  return cell !== undefined && !NOTHING.test(cell);
}

/** Reads what the other columns of a table say of each row's values. */
export class RowDetails {
  private readonly times: TimeReader;
  private countsToHundred = false;

  constructor(
    private readonly layout: Layout,
    private readonly context: ReadContext,
  ) {
    this.times = new TimeReader(context);
  }

  of(row: string[]): Details {
    const said = new Map<Role | undefined, string[]>();
    for (const [column, role] of this.layout.roles.entries()) {
      const cell = row[column];
      if (isFilled(cell)) said.set(role, [...(said.get(role) ?? []), cell]);
    }
    const all = (role: Role): string[] => said.get(role) ?? [];
    const first = <T>(role: Role, what: string, read: (cell: string) => T): T | undefined => {
      const [cell] = all(role);
      const value = cell === undefined ? undefined : read(cell);
      if (cell !== undefined && value === undefined)
        this.context.report.tally(`${what} that cannot be read were left out`, cell);
      return value;
    };
    const time = (role: Role): string | undefined =>
      first(role, 'Dates', (cell) => this.time(cell));
    // A column called "type" may give the type of threat.
    const labels = [
      ...all('tags'),
      ...all('type').filter((word) => !word.includes('|') && !typeNamed(word)),
    ]
      .flatMap((cell) => cell.split(/[,;|]/, MAX_TAGS))
      .map((label) => label.trim())
      .filter(isFilled);
    const note = all('note').join(' ') || undefined;
    return {
      note,
      tags: distinct([...threatsOf(`${labels.join(' ')} ${note ?? ''}`), ...labels]),
      link: all('link').find(isWebLink),
      group: all('group')[0],
      confidence: first('confidence', 'Confidences', (cell) => this.confidence(cell)),
      tlp:
        first('tlp', 'TLP markings', (cell) => tlpNamed(cell) ?? tlpNamed(`tlp:${cell}`)) ??
        labels.map(tlpNamed).find(Boolean),
      firstSeen: time('firstSeen'),
      lastSeen: time('lastSeen'),
      expiresAt: time('expiresAt'),
      actionable: /^(?:0|false|no)$/i.test(all('actionable')[0] ?? '') ? false : undefined,
    };
  }

  private time(cell: string): string | undefined {
    const read = this.times.read(
      cell
        .replace(DOTTED_DAY, '$3-$2-$1')
        .replace(MONTH_THEN_DAY, '$2 $1 $3')
        .replace(DAY_THEN_MONTH, '$1 $2 $3 00:00'),
    );
    return read && new Date(read).toISOString();
  }

  private confidence(cell: string): number | undefined {
    const number = Number(cell.replace(',', '.').replace('%', ''));
    if (!(number >= 0 && number <= 100)) return CONFIDENCE_WORDS.get(cell.toLowerCase());
    this.countsToHundred ||= number > 1 || cell.includes('%');
    return this.countsToHundred ? number / 100 : number;
  }
}
