import { z } from 'zod';

const MAX_MACHINES = 500;
const MAX_QUOTED_LENGTH = 300;

const said = z.string().max(200).nullish().catch(null).default(null);

const machineSchema = z.object({
  name: z.string().min(1).max(200),
  label: said,
  platform: said,
  arch: said,
  status: said,
  locked: z.boolean().catch(false),
  tags: z
    .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]))
    .catch([]),
});
export type Machine = z.output<typeof machineSchema>;

export const machinesReply = z.array(machineSchema).transform((all) => all.slice(0, MAX_MACHINES));
export const tasksReply = z.object({ task_ids: z.array(z.number().int()).min(1) });
export const statusReply = z.string();

/** CAPE answers most failures with status 200. On success `error` is `false` or an empty list. */
export const envelopeSchema = z.object({
  error: z.union([z.boolean(), z.array(z.unknown())]),
  error_value: z.unknown().optional(),
  errors: z.unknown().optional(),
  data: z.unknown().optional(),
});

export function complaintOf({
  error_value: value,
  errors,
}: z.output<typeof envelopeSchema>): string {
  const parts = [value, errors].flat().filter(Boolean);
  const text = parts
    .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)))
    .join('; ');
  return text.replace(/\p{Cc}+/gu, ' ').slice(0, MAX_QUOTED_LENGTH) || 'It gives no reason';
}
