import { closeSync, openSync, readSync } from 'node:fs';
import { detectType, TYPE_HEAD_BYTES } from './file-type';

let start: Buffer | undefined;

/** It blocks, since for a folder of small files a stream would cost more than their scan. */
export function typeOfFile(path: string): string {
  start ??= Buffer.alloc(TYPE_HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    return detectType({ name: path, bytes: start.subarray(0, readSync(file, start)) }).type;
  } finally {
    closeSync(file);
  }
}
