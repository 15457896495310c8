import { Tokenizer } from 'htmlparser2';

const UNSHOWN = new Set(['script', 'style']);
const BREAKS = /^(?:br|p|div|li|tr|h[1-6]|title|pre|dt|dd|section|article|table|blockquote)$/;
const CELLS = /^t[dh]$/;

const ignore = (): void => {};

/** What a page shows, a block to a line. The tokenizer keeps no stack, so nesting costs nothing. */
export function htmlText(html: string): string {
  const pieces: string[] = [];
  let isShown = true;
  const tag = (start: number, end: number, opens: boolean): void => {
    const name = html.slice(start, end).toLowerCase();
    if (UNSHOWN.has(name)) isShown = !opens;
    if (BREAKS.test(name)) pieces.push('\n');
    if (CELLS.test(name)) pieces.push('\t');
  };
  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext: (start, end) => isShown && pieces.push(html.slice(start, end)),
      ontextentity: (codePoint) => pieces.push(String.fromCodePoint(codePoint)),
      onopentagname: (start, end) => tag(start, end, true),
      onclosetag: (start, end) => tag(start, end, false),
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return pieces.join('');
}
