import { accessLogReader } from './access-log';
import { jsonLinesReader } from './json-lines';
import type { ParsedEvent, Reader } from './reader';

export const EVENT_READERS: readonly Reader<ParsedEvent>[] = [jsonLinesReader, accessLogReader];
