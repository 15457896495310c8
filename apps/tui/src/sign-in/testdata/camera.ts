import jsQR from 'jsqr';

/** Shades of grey, from 0 to 255. */
export interface Theme {
  text: number;
  background: number;
}

export const DARK: Theme = { text: 200, background: 30 };
export const LIGHT: Theme = { text: 50, background: 245 };

const BLACK_ON_WHITE: Theme = { text: 0, background: 255 };
/** The pixels across a character; it is twice as tall. */
const CELL = 4;

type Pen = Theme & { isInverse?: boolean };

function restyle(pen: Pen, parameters: string, theme: Theme): Pen {
  const { text, background } = BLACK_ON_WHITE;
  const changes: Record<string, Partial<Pen>> = {
    '38;5;16': { text },
    '30': { text },
    '48;5;231': { background },
    '107': { background },
    '39': { text: theme.text },
    '49': { background: theme.background },
    '7': { isInverse: true },
    '27': { isInverse: false },
    '0': { ...theme, isInverse: false },
  };
  const codes = parameters.match(/[34]8;5;\d+|\d+/g) ?? [];
  return codes.reduce((before, code) => ({ ...before, ...changes[code] }), pen);
}

/** The shades of the upper and the lower half of each character. Letters are a blur of both. */
function halvesOf(line: string, theme: Theme, pen: Pen): number[][] {
  return line.split(/\p{Cc}\[([\d;]*)m/u).flatMap((part, index) => {
    if (index % 2 === 1) Object.assign(pen, restyle(pen, part, theme));
    const [ink, paper] = pen.isInverse ? [pen.background, pen.text] : [pen.text, pen.background];
    const blocks: Record<string, number[]> = {
      ' ': [paper, paper],
      '▀': [ink, paper],
      '▄': [paper, ink],
      '█': [ink, ink],
    };
    const blur = (ink + paper) / 2;
    return index % 2 === 1 ? [] : [...part].map((character) => blocks[character] ?? [blur, blur]);
  });
}

/** What jsQR reads in a picture of a terminal that shows this output. */
export function scan(output: string, theme: Theme, { negative = false } = {}): string | undefined {
  const pen = { ...theme };
  const rows = output.split('\n').map((line) => halvesOf(line, theme, pen));
  const width = Math.max(...rows.map((row) => row.length)) * CELL;
  const height = rows.length * 2 * CELL;
  const pixels = new Uint8ClampedArray(width * height * 4).map((_, byte) => {
    const pixel = byte >> 2;
    const [column, half] = [Math.floor((pixel % width) / CELL), Math.floor(pixel / width / CELL)];
    return rows[half >> 1]?.[column]?.[half % 2] ?? theme.background;
  });
  const inversionAttempts = negative ? 'attemptBoth' : 'dontInvert';
  return jsQR(pixels, width, height, { inversionAttempts })?.data;
}
