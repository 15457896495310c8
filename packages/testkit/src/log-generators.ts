import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';

export interface LogOptions {
  count: number;
  /** The same seed gives the same lines, and a larger count the same lines first. */
  seed?: number;
  start?: Date;
  /** Every `every`th line comes from the next of these addresses. */
  planted?: { addresses: readonly string[]; every: number };
}

interface Visit {
  time: string;
  client: string;
  port: number;
  method: string;
  path: string;
  status: number;
  bytes: number;
  user: string;
  host: string;
  request: string;
}

const MILLISECONDS_APART = 37;
const METHODS = ['GET', 'GET', 'GET', 'POST', 'PUT'];
const STATUSES = [200, 200, 200, 200, 302, 404, 500];
const SECTIONS = ['orders', 'items', 'users', 'carts', 'search'];
const AGENT = 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0';

/** One of the 131,072 addresses of 198.18.0.0/15, which is reserved for benchmarks. */
function clientAddress(index: number): string {
  return `198.${18 + (index >> 16)}.${(index >> 8) & 255}.${index & 255}`;
}

function* visits({ count, seed = 1, start, planted }: LogOptions): Generator<Visit> {
  let state = seed;
  const below = (limit: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = <T>(items: readonly T[]): T => items[below(items.length)] as T;
  const first = start?.getTime() ?? Date.UTC(2025, 2, 1);

  for (let index = 0; index < count; index++) {
    const client = clientAddress(below(2 ** 17));
    const plant = planted?.addresses[(index / planted.every) % planted.addresses.length];
    yield {
      time: new Date(first + index * MILLISECONDS_APART).toISOString(),
      client: planted && index % planted.every === 0 ? (plant ?? client) : client,
      port: 1024 + below(64_000),
      method: pick(METHODS),
      path: `/api/${pick(SECTIONS)}/${below(100_000)}`,
      status: pick(STATUSES),
      bytes: below(50_000),
      user: `user${below(5000)}`,
      host: `web-${below(20)}`,
      request: below(2 ** 32).toString(16),
    };
  }
}

/** An application's log of about 260 bytes a line, with the names that programs tend to use. */
export function* jsonLogLines(options: LogOptions): Generator<string> {
  for (const visit of visits(options)) {
    yield JSON.stringify({
      timestamp: visit.time,
      host: visit.host,
      src_ip: visit.client,
      src_port: visit.port,
      dst_ip: '192.0.2.10',
      user: visit.user,
      method: visit.method,
      path: visit.path,
      status: visit.status,
      bytes: visit.bytes,
      msg: `request ${visit.request} was answered by the origin`,
    });
  }
}

/** The same size, nested under Elastic Common Schema names. */
export function* nestedJsonLogLines(options: LogOptions): Generator<string> {
  for (const visit of visits(options)) {
    yield JSON.stringify({
      '@timestamp': visit.time,
      host: { name: visit.host },
      source: { ip: visit.client, port: visit.port },
      user: { name: visit.user },
      url: { path: visit.path },
      http: { status: visit.status, bytes: visit.bytes },
      message: `request ${visit.request} was answered by the origin`,
    });
  }
}

/** In the combined format of nginx and Apache. */
export function* accessLogLines(options: LogOptions): Generator<string> {
  for (const { time, client, method, path, status, bytes } of visits(options)) {
    const [, day, month, year, clock] = new Date(time).toUTCString().split(' ');
    const when = `${day}/${month}/${year}:${clock} +0000`;
    yield `${client} - - [${when}] "${method} ${path} HTTP/1.1" ${status} ${bytes} "-" "${AGENT}"`;
  }
}

export function logText(lines: Iterable<string>): string {
  return [...lines].map((line) => `${line}\n`).join('');
}

/** For logs too large to hold. */
export function writeLog(file: string, lines: Iterable<string>): Promise<void> {
  function* blocks(): Generator<string> {
    let block = '';
    for (const line of lines) {
      block += `${line}\n`;
      if (block.length < 65_536) continue;
      yield block;
      block = '';
    }
    yield block;
  }
  return pipeline(blocks, createWriteStream(file));
}
