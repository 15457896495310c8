import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ParsedEvent } from '@parapet/engines';
import { CsvBuffer } from './csv-buffer';
import { writeRow } from './staged-rows';

// The store loads one file while the next is written.
const FILE_BYTES = 16 * 1024 * 1024;

/**
 * Writes events into `folder` as files of staged rows, and hands each over once it is full. The
 * first `known` are already stored, and are passed over. Returns the last event's position.
 */
export async function stageEvents(
  blocks: AsyncIterable<ParsedEvent[]> | Iterable<ParsedEvent[]>,
  folder: string,
  handOver: (file: string) => Promise<void>,
  known = 0,
): Promise<number> {
  const csv = new CsvBuffer();
  let position = 0;
  let current: { path: string; descriptor: number; length: number } | undefined;

  function close(): string | undefined {
    const closing = current;
    current = undefined;
    if (closing) closeSync(closing.descriptor);
    return closing?.path;
  }

  async function flush(): Promise<void> {
    const path = close();
    if (path) await handOver(path);
  }

  try {
    for await (const events of blocks) {
      for (const event of events) if (++position > known) writeRow(csv, event, position);
      const rows = csv.take();
      if (rows.length === 0) continue;
      const path = join(folder, `${position}.csv`);
      current ??= { path, descriptor: openSync(path, 'w', 0o600), length: 0 };
      writeFileSync(current.descriptor, rows);
      current.length += rows.length;
      if (current.length >= FILE_BYTES) await flush();
    }
    await flush();
  } finally {
    close();
  }
  return position;
}
