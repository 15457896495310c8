import type { ByteSource } from '../text/bytes';
import { wholeText } from '../text/whole-text';

export const MAX_SITE_TEXT_BYTES = 64_000_000;

const SQLITE_MAGIC = 'SQLite format 3\0';

export const isSqlite = (head: Buffer): boolean =>
  head.toString('latin1', 0, SQLITE_MAGIC.length) === SQLITE_MAGIC;

export const siteFileText = (source: ByteSource): Promise<string> =>
  wholeText(source, MAX_SITE_TEXT_BYTES);
