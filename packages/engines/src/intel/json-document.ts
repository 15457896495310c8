import { messageOf } from '@parapet/core';
import type { ByteSource } from '../text/bytes';
import { DamagedFile } from '../text/read-report';
import { wholeText } from '../text/whole-text';

const MAX_DOCUMENT_BYTES = 200_000_000;

export async function readJsonDocument(source: ByteSource): Promise<unknown> {
  const text = await wholeText(source, MAX_DOCUMENT_BYTES);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new DamagedFile(`The file is not valid JSON. ${messageOf(error)}`);
  }
}
