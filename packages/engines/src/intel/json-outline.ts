import type { Sample } from '../readers/reader';
import { withoutWrapping } from './json-document';

const MAX_DEPTH = 6;
const MAX_KEY_LENGTH = 60;
// A string may lack its end, since the sample stops anywhere.
const TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?(\s*:)?|[{}[\]]/gs;

/** The shape of the first JSON value in a file, as far as the sample goes. */
export interface JsonOutline {
  /** Paths such as `objects.id`, in which arrays do not show, each with its first text. */
  paths: Map<string, string | undefined>;
  /** The value ends within the sample. */
  isWhole: boolean;
  isFollowed: boolean;
}

function outline(text: string): JsonOutline {
  const paths = new Map<string, string | undefined>();
  const open: (string | undefined)[] = [];
  let path: string | undefined = '';
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    if (token === '{' || token === '[') {
      open.push(path);
      continue;
    }
    if (string === undefined) {
      path = open.pop();
      if (open.length === 0) return { paths, isWhole: true, isFollowed: index < text.length - 1 };
    } else if (colon) {
      const parent = open.at(-1);
      const isKept = open.length <= MAX_DEPTH && string.length <= MAX_KEY_LENGTH;
      path = isKept && parent !== undefined ? `${parent}${parent && '.'}${string}` : undefined;
      if (path && !paths.has(path)) paths.set(path, undefined);
    } else if (path) {
      paths.set(path, paths.get(path) ?? string);
    }
  }
  return { paths, isWhole: false, isFollowed: false };
}

export function jsonOutlineOf({ lines }: Sample): JsonOutline | undefined {
  const text = withoutWrapping(lines.join('\n')).trim();
  return /^[{[]/.test(text) ? outline(text) : undefined;
}
