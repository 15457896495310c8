import type { IncomingHttpHeaders } from 'node:http';
import {
  fieldErrors,
  formatBytes,
  messageOf,
  ORGANISATION_HEADER,
  type Endpoint,
} from '@parapet/core';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { Refusal } from './refusal';

const MAX_JSON_BYTES = 1_000_000;
const MAX_JSON_DEPTH = 64;

/** The organisation's id or name: percent-encoded, or in UTF-8 as curl sends it. */
export function requestedOrganisation(headers: IncomingHttpHeaders): string | undefined {
  const raw = headers[ORGANISATION_HEADER]?.toString();
  if (!raw) return undefined;
  const text = Buffer.from(raw, 'latin1').toString();
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// Leaving early must not close the socket, or the sender would never hear why it was refused.
async function* bodyChunks({ raw }: FastifyRequest): AsyncIterable<Buffer> {
  try {
    yield* raw.iterator({ destroyOnReturn: false });
  } catch {
    throw new Refusal(400, 'upload_interrupted', 'The upload ended before it was complete');
  } finally {
    raw.resume();
  }
}

async function readJson(request: FastifyRequest): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bodyChunks(request)) {
    size += chunk.length;
    if (size > MAX_JSON_BYTES) {
      throw Refusal.tooLarge(`A JSON body may be at most ${formatBytes(MAX_JSON_BYTES)}`);
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)).trim() || '{}');
  } catch (error) {
    throw Refusal.invalid({ body: [`Not valid JSON (${messageOf(error)})`] });
  }
}

// Parsing takes any depth, but whatever walks the value afterwards would run out of stack.
function refuseDeepNesting(body: unknown): unknown {
  let level = [body];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_JSON_DEPTH) {
      throw Refusal.invalid({ body: [`Must be nested at most ${MAX_JSON_DEPTH} levels deep`] });
    }
    level = level.flatMap((value): unknown[] =>
      value instanceof Object ? Object.values(value) : [],
    );
  }
  return body;
}

function validate(schema: z.ZodType, value: unknown, whole: string): unknown {
  const result = schema.safeParse(value);
  if (!result.success) throw Refusal.invalid(fieldErrors(result.error, whole));
  return result.data;
}

// PostgreSQL cannot hold a NUL, nor even compare with one.
function refuseNul(values: object): void {
  const [field] = Object.entries(values).find(([, value]) => String(value).includes('\0')) ?? [];
  if (field) throw Refusal.invalid({ [field]: ['Must not hold a NUL character'] });
}

/** Reads and validates what the endpoint takes. A stranger's body is never read: call this last. */
export async function readInput(
  endpoint: Endpoint,
  request: FastifyRequest,
): Promise<Record<string, unknown>> {
  const { params, query } = request as { params: object; query: object };
  refuseNul({ ...query, ...params });
  return {
    params,
    query: endpoint.query && validate(endpoint.query, query, 'query'),
    body:
      endpoint.body && validate(endpoint.body, refuseDeepNesting(await readJson(request)), 'body'),
    file: endpoint.upload && bodyChunks(request),
  };
}
