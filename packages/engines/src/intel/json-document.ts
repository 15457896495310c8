import { messageOf } from '@parapet/core';
import type { ByteSource } from '../text/bytes';
import { DamagedFile } from '../text/read-report';
import { wholeText } from '../text/whole-text';

const MAX_DOCUMENT_BYTES = 200_000_000;
const OBJECT_A_LINE = /^\s*\{.*\}[ \t]*\n\s*\{/;

/** Without the comment lines above it, or the Markdown fence around it, that come with a paste. */
export function withoutWrapping(text: string): string {
  const body = text
    .replace(/^(?:(?:\/\/|#|```).*\n){1,20}/, (lines) => lines.replace(/./g, ''))
    .trimEnd();
  return body.endsWith('```') ? body.slice(0, -3) : body;
}

function parse(text: string, what = 'The file'): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new DamagedFile(`${what} is not valid JSON. ${messageOf(error)}`);
  }
}

export async function readJsonDocument(source: ByteSource): Promise<unknown> {
  return parse(withoutWrapping(await wholeText(source, MAX_DOCUMENT_BYTES)));
}

/** One document, the members of an array of them, or one a line. */
export async function readJsonDocuments(source: ByteSource): Promise<unknown[]> {
  const text = withoutWrapping(await wholeText(source, MAX_DOCUMENT_BYTES));
  if (!OBJECT_A_LINE.test(text)) return [parse(text)].flat();
  return text
    .split('\n')
    .flatMap((line, index) => (line.trim() ? [parse(line, `Line ${index + 1}`)] : []));
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
