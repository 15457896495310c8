import { z } from 'zod';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number().int(),
    detail: z.string(),
    code: z.string().describe('Stable, for programs'),
    message: z.string().describe('For people'),
    success: z.literal(false),
    errors: z.record(z.string(), z.array(z.string())).optional().describe('Messages by field'),
    position: z.number().int().optional().describe('Where a query stops making sense, from 0'),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof problemSchema>;

export type FieldErrors = Record<string, string[]>;

/** Groups a validation failure by field. A fault of the whole input goes under `whole`. */
export function fieldErrors(error: z.ZodError, whole: string): FieldErrors {
  const byField = new Map<string, string[]>();
  for (const issue of error.issues) {
    const field = issue.path.join('.') || whole;
    byField.set(field, [...(byField.get(field) ?? []), issue.message]);
  }
  return Object.fromEntries(byField);
}
