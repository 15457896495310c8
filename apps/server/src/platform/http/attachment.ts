import { MINUTE } from '@parapet/core';
import type { FastifyReply } from 'fastify';

const STALLED_AFTER = 10 * MINUTE;

/** Makes the answer a file to save. */
export function attach(reply: FastifyReply, name: string, mediaType: string): void {
  reply.type(mediaType).header('content-disposition', `attachment; filename="${name}"`);
  // A receiver that stops reading must not hold on for ever to what is being sent.
  reply.raw.setTimeout(STALLED_AFTER, () => reply.raw.destroy());
}
