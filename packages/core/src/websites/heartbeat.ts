import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';

const MAX_MESSAGE_LENGTH = 500;

// Lenient, because a job that reports in must not be taken for dead over a blank `ping=`.
const heartbeatSchema = z.object({
  status: z.enum(['up', 'down'], { error: 'Status must be up or down' }).default('up'),
  msg: z
    .string()
    .overwrite((text) =>
      text
        .replace(/\p{Cc}+/gu, ' ')
        .trim()
        .slice(0, MAX_MESSAGE_LENGTH),
    )
    .default('')
    .describe('Why it failed'),
  ping: z.string().optional().describe('Milliseconds that the job took'),
});
export type Heartbeat = z.output<typeof heartbeatSchema>;

const heartbeat = {
  path: '/api/push/:token',
  summary: 'Tell a push monitor that its job has run. The token is its credential',
  access: 'public',
  query: heartbeatSchema,
  response: z.object({ ok: z.literal(true) }),
} as const;

/** The address and its parameters are Uptime Kuma's, so a job that moves changes only the host. */
export const heartbeatEndpoints = {
  get: defineEndpoint({ ...heartbeat, method: 'GET' }),
  // A measurement, like a scheduled check, so it leaves a log and no audit record.
  post: defineEndpoint({ ...heartbeat, method: 'POST', readOnly: true }),
};
