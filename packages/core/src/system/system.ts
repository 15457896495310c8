import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { messageOf } from '../format/text';

export const selfCheckSchema = z
  .object({ name: z.string(), ok: z.boolean(), ms: z.number(), detail: z.string() })
  .meta({ id: 'SelfCheck' });
export type SelfCheck = z.infer<typeof selfCheckSchema>;

export const selfTestSchema = z
  .object({ ok: z.boolean(), checks: z.array(selfCheckSchema) })
  .meta({ id: 'SelfTest' });
export type SelfTest = z.infer<typeof selfTestSchema>;

/** Times a check, which passes by returning what it saw and fails by throwing. */
export async function runCheck(name: string, check: () => Promise<string>): Promise<SelfCheck> {
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  try {
    const detail = await check();
    return { name, ok: true, ms: elapsed(), detail };
  } catch (error) {
    return { name, ok: false, ms: elapsed(), detail: messageOf(error) };
  }
}

export const systemInfoSchema = z
  .object({
    version: z.string(),
    demo: z.boolean(),
    publicUrl: z.string().describe('The address in links; passkeys belong to its host name'),
    signedIn: z.boolean().describe("The request's cookie holds a session"),
    setupNeeded: z.boolean().describe('There is no administrator yet'),
  })
  .meta({ id: 'SystemInfo' });
export type SystemInfo = z.infer<typeof systemInfoSchema>;

export const systemEndpoints = {
  health: defineEndpoint({
    method: 'GET',
    path: '/healthz',
    summary: 'Answers 200 once the server is ready',
    access: 'public',
    response: z.object({ status: z.literal('ok') }),
  }),
  info: defineEndpoint({
    method: 'GET',
    path: '/api/system',
    summary: 'What a client needs to know before signing in',
    access: 'public',
    response: systemInfoSchema,
  }),
  openApi: defineEndpoint({
    method: 'GET',
    path: '/api/openapi.json',
    summary: 'This description of the API',
    access: 'public',
    response: z.looseObject({ openapi: z.string() }),
  }),
  selfTest: defineEndpoint({
    method: 'GET',
    path: '/api/self-test',
    summary: "Check the server's own stores and background work, changing nothing",
    access: 'viewer',
    response: selfTestSchema,
  }),
};
