import { code, describePush, text, time, type Column } from '@parapet/api-client';
import { api, SEVERITIES, type Push, type Severity } from '@parapet/core';
import type { Context } from '../context';
import { unknownFields } from '../fields';
import { pushesOf } from './pushes';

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
  // A refused socket does not say why, and this call does.
  await client.call(api.session.get);

  const print = await output.stream(COLUMNS, { json: !options.csv });
  let left = input.limit ?? Infinity;
  for await (const { push, arrived } of pushesOf(context)) {
    const line = lineOf(push, arrived);
    if (!isWanted(line, input)) continue;
    await print(line);
    if (--left === 0) return;
  }
}
