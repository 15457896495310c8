import { formatBytes } from '@parapet/core';
import { Parser } from 'htmlparser2';
import type { ByteSource } from '../text/bytes';
import { narrowUtf16 } from '../text/encoding';
import { DamagedFile, excerpt } from '../text/read-report';
import { unpackWhole } from '../text/whole-text';

const MAX_DOCUMENT_BYTES = 400_000_000;
const MAX_DEPTH = 40;
const MAX_ELEMENTS_WITHIN_ONE = 200_000;

export interface XmlElement {
  /** Without its namespace. */
  name: string;
  attributes: Record<string, string>;
  text: string;
  children: XmlElement[];
}

/** The elements at a path of names below this one. */
export function elementsAt(element: XmlElement, ...path: string[]): XmlElement[] {
  return path.reduce(
    (parents, step) =>
      parents.flatMap(({ children }) => children.filter(({ name }) => name === step)),
    [element],
  );
}

export function textsAt(element: XmlElement, ...path: string[]): string[] {
  return elementsAt(element, ...path).flatMap(({ text }) => text.trim() || []);
}

/**
 * The elements that have one of these names, each whole, from a document too large to hold.
 * Throws unless the document ends as it should. No entity that it declares is expanded.
 */
export async function* xmlElements(
  source: ByteSource,
  names: readonly string[],
): AsyncGenerator<XmlElement> {
  const [open, finished]: [XmlElement[], XmlElement[]] = [[], []];
  let [depth, within, bytes, hasEnded, isEmpty] = [0, 0, 0, false, true];
  const parser = new Parser(
    {
      onopentag(qualified, attributes) {
        [depth, hasEnded, isEmpty] = [depth + 1, false, true];
        within = open.length > 0 ? within + 1 : 0;
        if (depth > MAX_DEPTH || within > MAX_ELEMENTS_WITHIN_ONE)
          throw new DamagedFile(
            'The XML is nested too deeply, or has an element that is too large.',
          );
        const name = qualified.slice(qualified.indexOf(':') + 1);
        if (open.length === 0 && !names.includes(name)) return;
        const element = { name, attributes, text: '', children: [] };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext(text) {
        isEmpty = false;
        const element = open.at(-1);
        if (element) element.text += text;
      },
      onclosetag(name, isImplied) {
        // The end of `<a/>` is implied too.
        if (isImplied && !isEmpty)
          throw new DamagedFile(`The XML is damaged: a <${excerpt(name)}> is never closed.`);
        [depth, hasEnded, isEmpty] = [depth - 1, depth === 1, false];
        const element = open.pop();
        if (element && open.length === 0) finished.push(element);
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for await (const chunk of narrowUtf16(unpackWhole(source))) {
    bytes += chunk.length;
    if (bytes > MAX_DOCUMENT_BYTES)
      throw new DamagedFile(`An XML file may be at most ${formatBytes(MAX_DOCUMENT_BYTES)}.`);
    parser.write(decoder.decode(chunk, { stream: true }));
    yield* finished.splice(0);
  }
  if (!hasEnded) throw new DamagedFile('The XML is cut short, or is not XML. Download it again.');
}
