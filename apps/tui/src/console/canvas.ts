import { characters, STYLE, paintedWidth, textWidth } from '../text/width';

interface Clip {
  x1?: number;
  x2?: number;
  y1?: number;
  y2?: number;
}

type Transformer = (line: string, index: number) => string;

/** Painted text from column `from` up to column `to`. It closes the styles that it opens. */
interface Piece {
  from: number;
  to: number;
  text: string;
}

function pieceAt(from: number, text: string): Piece {
  return { from, to: from + paintedWidth(text), text };
}

/** With all of its styles. Half of a wide character becomes a space. */
function within(piece: Piece, least = -Infinity, most = Infinity): Piece {
  if (piece.from >= least && piece.to <= most) return piece;
  let column = piece.from;
  const keep = (character: string): string => {
    const start = column;
    column += textWidth(character);
    if (start >= least && column <= most) return character;
    return ' '.repeat(Math.max(Math.min(column, most) - Math.max(start, least), 0));
  };
  const parts = piece.text
    .split(STYLE)
    .map((part, index) => (index % 2 === 1 ? part : characters(part).map(keep).join('')));
  return pieceAt(Math.max(piece.from, least), parts.join(''));
}

const isEmpty = ({ from, to }: Piece): boolean => from === to;

function covered(row: readonly Piece[], top: Piece): Piece[] {
  const beneath = row.flatMap((piece) =>
    piece.to <= top.from || piece.from >= top.to
      ? [piece]
      : [within(piece, -Infinity, top.from), within(piece, top.to)],
  );
  return [...beneath, top].filter((piece) => !isEmpty(piece));
}

function joined(row: readonly Piece[]): string {
  return row
    .toSorted((a, b) => a.from - b.from)
    .map(({ from, text }, index, all) => ' '.repeat(from - (all[index - 1]?.to ?? 0)) + text)
    .join('')
    .trimEnd();
}

/**
 * What Ink draws its boxes and texts on, in the built program (see scripts/ink-canvas.ts). Ink's own
 * takes every frame apart into styled characters, which is most of the time that a key press takes.
 */
export default class Canvas {
  private readonly rows: Piece[][];
  private readonly clips: Clip[] = [];

  constructor({ height }: { height: number }) {
    this.rows = Array.from({ length: height }, () => []);
  }

  write(x: number, y: number, text: string, options: { transformers: Transformer[] }): void {
    const { x1 = 0, x2, y1 = 0, y2 = Infinity } = this.clips.at(-1) ?? {};
    for (const [index, line] of text.split('\n').entries()) {
      const row = this.rows[y + index];
      if (!row || y + index < y1 || y + index >= y2) continue;
      const { from, text: visible } = within(pieceAt(x, line), x1, x2);
      const final = options.transformers.reduce((each, change) => change(each, index), visible);
      const piece = pieceAt(from, final);
      if (!isEmpty(piece)) this.rows[y + index] = covered(row, piece);
    }
  }

  clip(clip: Clip): void {
    this.clips.push(clip);
  }

  unclip(): void {
    this.clips.pop();
  }

  get(): { output: string; height: number } {
    return { output: this.rows.map(joined).join('\n'), height: this.rows.length };
  }
}
