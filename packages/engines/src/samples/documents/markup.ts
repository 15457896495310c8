import { Tokenizer } from 'htmlparser2';

export type Attributes = Map<string, string>;

interface MarkupHandlers {
  open(name: string, attributes: Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

const ignore = (): void => {};

/**
 * Tags and text in turn, with names in lower case and without their namespace. It keeps no stack
 * and forgives what browsers forgive, which the strict reader of feeds must not.
 */
export function walkMarkup(source: string, kind: 'xml' | 'html', on: MarkupHandlers): void {
  const nameAt = (start: number, end: number): string => {
    const qualified = source.slice(start, end).toLowerCase();
    return qualified.slice(qualified.indexOf(':') + 1);
  };
  let [tag, key, value] = ['', '', ''];
  let attributes: Attributes = new Map();
  const tokenizer = new Tokenizer(
    { xmlMode: kind === 'xml', decodeEntities: true },
    {
      onopentagname(start, end) {
        [tag, attributes] = [nameAt(start, end), new Map()];
      },
      onattribname(start, end) {
        [key, value] = [nameAt(start, end), ''];
      },
      onattribdata: (start, end) => (value += source.slice(start, end)),
      onattribentity: (codePoint) => (value += String.fromCodePoint(codePoint)),
      onattribend: () => attributes.has(key) || attributes.set(key, value),
      onopentagend: () => on.open(tag, attributes),
      onselfclosingtag() {
        on.open(tag, attributes);
        if (kind === 'xml') on.close?.(tag);
      },
      onclosetag: (start, end) => on.close?.(nameAt(start, end)),
      ontext: (start, end) => on.text?.(source.slice(start, end)),
      ontextentity: (codePoint) => on.text?.(String.fromCodePoint(codePoint)),
      oncdata: (start, end, closing) => on.text?.(source.slice(start, end - closing)),
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
}
