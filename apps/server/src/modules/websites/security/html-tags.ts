import { setImmediate } from 'node:timers/promises';
import { Tokenizer } from 'htmlparser2';

const CHARACTERS_PER_TURN = 16_384;

export interface Tag {
  name: string;
  attributes: Map<string, string>;
}

const ignore = (): void => {};

/**
 * Tells of each opening tag, and lets other work run between slices of the page. No tree is built:
 * a parser's stack of open elements makes deep nesting cost quadratic time.
 */
export async function scanTags(html: string, onTag: (tag: Tag) => void): Promise<void> {
  let tag: Tag = { name: '', attributes: new Map() };
  let attribute = '';
  let value = '';
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname(start, end) {
        tag = { name: html.slice(start, end).toLowerCase(), attributes: new Map() };
      },
      onattribname(start, end) {
        attribute = html.slice(start, end).toLowerCase();
        value = '';
      },
      onattribdata(start, end) {
        value += html.slice(start, end);
      },
      onattribentity(codePoint) {
        value += String.fromCodePoint(codePoint);
      },
      onattribend() {
        // Browsers obey the first of a repeated attribute.
        if (!tag.attributes.has(attribute)) tag.attributes.set(attribute, value);
      },
      onopentagend: () => onTag(tag),
      onselfclosingtag: () => onTag(tag),
      oncdata: ignore,
      onclosetag: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    },
  );
  for (let at = 0; at < html.length; at += CHARACTERS_PER_TURN) {
    if (at > 0) await setImmediate();
    tokenizer.write(html.slice(at, at + CHARACTERS_PER_TURN));
  }
  tokenizer.end();
}
