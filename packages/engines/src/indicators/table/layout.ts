import { normalIndicator, refang } from '../normal-form';
import { SEPARATORS, splitRow, type Separator } from './cells';
import { natureOf, roleOf, typeNamed, type Role } from './headings';

const MAX_HEADER_LENGTH = 4000;
const MAX_HEADING_LENGTH = 50;
const HEADER_MARK = /^(?:#fields\t|#+ ?|\/\/ ?)/;
const DAY = /^\d{4}[-/]\d\d[-/]\d\d$/;
const TIME_OF_DAY = /\d:\d\d:\d\d|^\d{10}/;
const TYPED_ROLES = new Set<Role | undefined>([
  'network',
  'url',
  'email',
  'digest',
  'ja3',
  'ja4',
  'wallet',
]);

export interface Layout {
  separator: Separator;
  headings: string[];
  roles: (Role | undefined)[];
  /** The places of the columns that hold indicators. */
  valueColumns: number[];
  nature: ReturnType<typeof natureOf>;
}

function valueColumnsOf(roles: Layout['roles']): number[] {
  const where = (fits: (role: Role | undefined) => boolean): number[] =>
    roles.flatMap((role, column) => (fits(role) ? column : []));
  // Beside a column of indicators, one of addresses or links only describes them.
  const named = where((role) => role === 'value');
  if (named.length > 0) return named;
  const range = roles.includes('rangeEnd') ? where((role) => role === 'rangeStart') : [];
  return range.length > 0 ? range : where((role) => TYPED_ROLES.has(role));
}

/** The layout that a line would give as a header, commented out or not. */
export function headerLayout(line: string): Layout | undefined {
  if (line.length > MAX_HEADER_LENGTH || line.startsWith('|')) return undefined;
  const layouts = SEPARATORS.flatMap((separator): Layout[] => {
    const { cells: headings } = splitRow(line.replace(HEADER_MARK, ''), separator);
    const isHeading = (cell: string): boolean =>
      cell.length <= MAX_HEADING_LENGTH && !normalIndicator(cell);
    if (headings.length < 2 || !headings.every(isHeading)) return [];
    const roles = headings.map(roleOf);
    const layout = {
      separator,
      headings,
      roles,
      valueColumns: valueColumnsOf(roles),
      nature: natureOf(headings),
    };
    return layout.valueColumns.length > 0 || layout.nature === 'log' ? [layout] : [];
  });
  return layouts.toSorted((a, b) => b.headings.length - a.headings.length)[0];
}

/** With no header, a value beyond the first column needs a sign: a type, a day or defanging. */
export function guessedLayout(row: string): Layout | undefined {
  if (row.length > MAX_HEADER_LENGTH || row.startsWith('|')) return undefined;
  for (const separator of SEPARATORS) {
    const { cells } = splitRow(row, separator);
    const column = cells.findIndex((cell) => normalIndicator(cell));
    const [value, lead] = [cells[column] ?? '', cells.slice(0, column)];
    if (column < 1 || lead.some((cell) => cell.length > MAX_HEADING_LENGTH)) continue;
    const typeColumn = cells.findIndex((cell) => ![undefined, 'other'].includes(typeNamed(cell)));
    const isDated = lead.every((cell) => DAY.test(cell));
    const isTimed = cells.some((cell, at) => at !== column && TIME_OF_DAY.test(cell));
    if (refang(value) === value && (isTimed || (typeColumn < 0 && !isDated))) continue;
    const roles = cells.map((cell, at): Role => {
      if (at === column) return 'value';
      if (at === typeColumn) return 'type';
      return DAY.test(cell) ? 'firstSeen' : 'note';
    });
    return { separator, headings: [], roles, valueColumns: [column], nature: 'intelligence' };
  }
  return undefined;
}

/** Whether a table is plainly a list, and not a log, an inventory or an address book. */
export function isListLayout({ nature, roles, valueColumns }: Layout, rows: string[][]): boolean {
  if (nature) return nature === 'intelligence';
  const cells = rows.flatMap((row) => valueColumns.map((column) => row[column] ?? ''));
  if (cells.some((cell) => refang(cell) !== cell)) return true;
  const isTimed = (cell: string, column: number): boolean =>
    !valueColumns.includes(column) && TIME_OF_DAY.test(cell);
  if (rows.some((row) => row.some(isTimed))) return false;
  if (cells.some((cell) => normalIndicator(cell)?.type === 'wallet')) return true;
  const describes = (role: Role | undefined): boolean => role === 'digest' || role === 'type';
  return (
    roles.some(describes) || roles.slice(0, valueColumns[0]).every((role) => role !== undefined)
  );
}
