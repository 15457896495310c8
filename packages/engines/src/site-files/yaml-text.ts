import { formatBytes } from '@parapet/core';
import { isNode, isPair, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { DamagedFile } from '../text/read-report';

const MAX_YAML_LENGTH = 8_000_000;
const MAX_ALIAS_COUNT = 100_000;

// The parser's own messages quote the file, where a password may stand.
const FAULTS: Record<string, string> = {
  BAD_INDENT: 'the indentation is wrong, or a bracket is not closed',
  DUPLICATE_KEY: 'a key is given twice',
  MISSING_CHAR: 'a quote, bracket, colon or dash is missing',
  MULTIPLE_DOCS: 'a second document begins',
  TAB_AS_INDENT: 'it is indented with a tab',
};
const ANY_FAULT = 'check the indentation, and put quotes around a value with special characters';

export interface Yaml {
  document: Document;
  value: unknown;
  lineAt: (offset: number) => number;
  /** Of the nearest part of the path that the file has. */
  lineOf(path: readonly PropertyKey[]): number;
}

export const keysOn = (path: readonly unknown[]): string[] =>
  path.filter(isPair).map(({ key }) => (isScalar(key) ? String(key.source) : ''));

/** Values stay as they were typed, so that 007 is not 7, except under the keys that `isTyped`. */
export function parseYaml(text: string, isTyped: (keys: string[]) => boolean = () => false): Yaml {
  if (text.length > MAX_YAML_LENGTH)
    throw new DamagedFile(`A YAML file may be at most ${formatBytes(MAX_YAML_LENGTH)}`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const fail = (offset: number | undefined, fault: string): never => {
    throw new DamagedFile(`Line ${lineAt(offset ?? 0)} is not valid YAML: ${fault}`);
  };
  const [error] = document.errors;
  if (error) fail(error.pos[0], FAULTS[error.code] ?? ANY_FAULT);

  const anchors = new Set<string | undefined>();
  visit(document, {
    Alias(_, { source, range }) {
      if (!anchors.has(source)) fail(range?.[0], 'a value that starts with * needs quotes');
    },
    Value(_, node, path) {
      anchors.add(node.anchor);
      if (!isScalar(node)) return;
      if (node.tag?.startsWith('!') && node.tag !== '!env')
        fail(node.range?.[0], 'a value that starts with ! needs quotes');
      if (['number', 'boolean'].includes(typeof node.value) && !isTyped(keysOn(path)))
        node.value = node.source;
    },
  });

  function lineOf(path: readonly PropertyKey[]): number {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  }
  try {
    return { document, value: document.toJS({ maxAliasCount: MAX_ALIAS_COUNT }), lineAt, lineOf };
  } catch {
    throw new DamagedFile('Its YAML aliases repeat too much, or merge something that is not a map');
  }
}
