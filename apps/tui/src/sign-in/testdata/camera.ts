import jsQR from 'jsqr';

/** Shades of grey, from 0 to 255. */
export interface Theme {
  text: number;
  background: number;
}

export const DARK: Theme = { text: 200, background: 30 };
export const LIGHT: Theme = { text: 50, background: 245 };

const FIXED_COLOURS: Record<string, number> = { 16: 0, 231: 255 };
/** The pixels across a character; it is twice as tall. */
const CELL = 4;

function restyle(pen: Theme, parameters: string, theme: Theme): Theme {
  const [code, , index = ''] = parameters.split(';');
  if (code === '38') return { ...pen, text: FIXED_COLOURS[index] ?? theme.text };
  if (code === '48') return { ...pen, background: FIXED_COLOURS[index] ?? theme.background };
  if (code === '39') return { ...pen, text: theme.text };
  if (code === '49') return { ...pen, background: theme.background };
  return code === '0' ? theme : pen;
}

/** The shades of the upper and the lower half of each character. Letters are a blur of both. */
function halvesOf(line: string, theme: Theme, pen: Theme): number[][] {
  return line.split(/\p{Cc}\[([\d;]*)m/u).flatMap((part, index) => {
    if (index % 2 === 1) Object.assign(pen, restyle(pen, part, theme));
    const { text: ink, background: paper } = pen;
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
