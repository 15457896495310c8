import { code, describePush, subscribe, text, time, type Column } from '@parapet/api-client';
import { formatTime, SEVERITIES, type Push, type Severity } from '@parapet/core';
import type { Context } from '../context';
import { unknownFields } from '../fields';

interface FeedInput {
  type?: string[];
  minSeverity?: Severity;
  limit?: number;
}

/** A push as /ws sends it, with what the consoles' feed says of it. */
interface FeedLine {
  timestamp: string;
  type: Push['type'];
  severity: Severity | null;
  service: string | null;
  message: string | null;
  data: unknown;
}

const COLUMNS: Column<FeedLine>[] = [
  { title: 'Timestamp', cell: ({ timestamp }) => time(timestamp) },
  { title: 'Type', cell: ({ type }) => code(type) },
  { title: 'Severity', cell: ({ severity }) => text(severity) },
  { title: 'Service', cell: ({ service }) => text(service) },
  { title: 'Message', cell: ({ message }) => text(message) },
];

function lineOf(push: Push, arrived: Date): FeedLine {
  const { severity = null, service = null, message = null } = describePush(push) ?? {};
  const { type, data } = push;
  return { timestamp: arrived.toISOString(), type, severity, service, message, data };
}

function isWanted(line: FeedLine, { type, minSeverity = 'info' }: FeedInput): boolean {
  const isSevere = SEVERITIES.indexOf(line.severity ?? 'info') >= SEVERITIES.indexOf(minSeverity);
  return isSevere && (type ? type.includes(line.type) : line.message !== null);
}

export async function feed(context: Context, input: FeedInput): Promise<void> {
  const { client, output, options } = context;
  // What `data` holds differs by type, so names inside it cannot be checked.
  const sample = lineOf({ type: 'pong', data: null }, new Date());
  const unknown = unknownFields(options.fields ?? [], COLUMNS, [sample]);
  if (unknown) throw unknown;

  let lostAt = '';
  const pushes = await subscribe(client, {
    onLost() {
      lostAt = formatTime(new Date().toISOString());
      output.warn('The connection is lost. Trying again.');
    },
  });
  try {
    const print = await output.stream(COLUMNS, { json: !options.csv });
    output.note('Following the feed. Ctrl-C stops.');
    let left = input.limit ?? Infinity;
    for await (const push of pushes) {
      if (push.type === 'gap') {
        output.warn(
          push.data.cause === 'overflow'
            ? 'The reader has fallen behind, so messages were dropped.'
            : `Connected again. Nothing was received since ${lostAt}.`,
        );
        continue;
      }
      const line = lineOf(push, push.receivedAt);
      if (!isWanted(line, input)) continue;
      await print(line);
      if (--left === 0) return;
    }
  } finally {
    pushes.close();
  }
}
