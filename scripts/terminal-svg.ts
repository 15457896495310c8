import type { PseudoTerminal } from '@parapet/testkit/terminal';

type Emulator = PseudoTerminal['emulator'];
type Cell = ReturnType<Emulator['buffer']['active']['getNullCell']>;

const CELL = { width: 8, height: 17, baseline: 13 };
const MARGIN = 12;
const BACKGROUND = '#11151c';
const FOREGROUND = '#d8dee9';
/** A terminal's eight colours; the bright ones are drawn alike. */
const COLOURS = [
  '#3b4252',
  '#f47c7c',
  '#8fd19e',
  '#ebcb8b',
  '#81a1f1',
  '#d09be0',
  '#6fd0dc',
  FOREGROUND,
];

/** Borders are drawn as lines, since a reader's font may leave gaps between their characters. */
const BORDERS: Record<string, string> = {
  '─': 'm-4 0h8',
  '│': 'm0-8.5v17',
  '╭': 'm4 0q-4 0-4 4v4.5',
  '╮': 'm-4 0q4 0 4 4v4.5',
  '╰': 'm4 0q-4 0-4-4v-4.5',
  '╯': 'm-4 0q4 0 4-4v-4.5',
};

interface Run {
  column: number;
  columns: number;
  text: string;
  attributes: string;
  background?: string;
}

function styleOf(cell: Cell): Pick<Run, 'attributes' | 'background'> {
  const colour = (cell.isFgPalette() && COLOURS[cell.getFgColor() % 8]) || FOREGROUND;
  const attributes = [
    cell.isInverse() ? ` fill="${BACKGROUND}"` : colour !== FOREGROUND && ` fill="${colour}"`,
    cell.isBold() && ' font-weight="bold"',
    cell.isDim() && ' opacity=".65"',
  ];
  return {
    attributes: attributes.filter(Boolean).join(''),
    background: cell.isInverse() ? colour : undefined,
  };
}

/** Neighbours of one style. A border, or a sign that a font may draw wider, is a run by itself. */
function runsOf({ buffer, cols }: Emulator, row: number): Run[] {
  const runs: Run[] = [];
  for (let column = 0; column < cols; column++) {
    const cell = buffer.active.getLine(row)?.getCell(column);
    if (!cell?.getWidth()) continue;
    const run = {
      column,
      columns: cell.getWidth(),
      text: cell.getChars() || ' ',
      ...styleOf(cell),
    };
    const last = runs.at(-1);
    const joins = last && /^(?:[ -~]+|─+)$/.test(last.text + run.text);
    if (joins && last.attributes === run.attributes && last.background === run.background) {
      last.text += run.text;
      last.columns += run.columns;
    } else runs.push(run);
  }
  return runs;
}

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function border({ column, columns, text }: Run, row: number): string {
  const shape = text.startsWith('─') ? `m-4 0h${columns * CELL.width}` : BORDERS[text];
  return shape ? `M${(column + 0.5) * CELL.width} ${(row + 0.5) * CELL.height}${shape}` : '';
}

function fill({ column, columns, background }: Run, row: number): string {
  const box = `M${column * CELL.width} ${row * CELL.height}h${columns * CELL.width}v${CELL.height}H${column * CELL.width}`;
  return background ? `<path d="${box}" fill="${background}" shape-rendering="crispEdges"/>` : '';
}

function words(run: Run, row: number): string {
  if (border(run, row)) return '';
  const y = row * CELL.height + CELL.baseline;
  const parts = [...run.text.matchAll(/\S+(?: \S+)*/g)].map(({ 0: text, index }) => {
    const length = run.columns > 2 ? ` textLength="${text.length * CELL.width}"` : '';
    return `<text x="${(run.column + index) * CELL.width}" y="${y}"${length}${run.attributes}>${escaped(text)}</text>`;
  });
  return parts.join('');
}

/** What is on an emulator's screen, as a picture. */
export function terminalSvg(emulator: Emulator, title: string): string {
  const rows = Array.from({ length: emulator.rows }, (_, row) => runsOf(emulator, row));
  const each = (draw: (run: Run, row: number) => string): string[] =>
    rows.map((runs, row) => runs.map((run) => draw(run, row)).join('')).filter(Boolean);
  const width = emulator.cols * CELL.width + 2 * MARGIN;
  const height = emulator.rows * CELL.height + 2 * MARGIN;
  const font =
    'font-family="ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace" font-size="13"';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${escaped(title)}</title>`,
    `<rect width="${width}" height="${height}" rx="8" fill="${BACKGROUND}"/>`,
    `<g transform="translate(${MARGIN} ${MARGIN})" fill="${FOREGROUND}" ${font}>`,
    `<path d="${each(border).join('')}" fill="none" stroke="#566074"/>`,
    ...each(fill),
    ...each(words),
    '</g></svg>\n',
  ].join('\n');
}
