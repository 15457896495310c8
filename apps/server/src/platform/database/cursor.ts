import type { z } from 'zod';
import { Refusal } from '../http/refusal';

export function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

export function decodeCursor<Schema extends z.ZodType>(
  schema: Schema,
  cursor: string,
): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw Refusal.invalid({ cursor: ['Not a cursor that this list gave for this order'] });
  }
}
