// What the services of abuse.ch have in common.
import { z } from 'zod';
import { normalIndicator } from '../../indicators/normal-form';
import { DamagedFile } from '../../text/read-report';
import { lenient, someText } from './reply-reader';

export const indicator = z.string().transform((written, context) => {
  const value = normalIndicator(written);
  if (!value) context.addIssue('is not an indicator');
  return value ?? z.NEVER;
});
export const entryId = z.union([z.string(), z.number()]).transform(String);
export const tagList = lenient(
  z.union([z.array(z.string()), z.string().transform((s) => s.split(','))]),
);
const statusSchema = z.looseObject({ query_status: someText, error: someText });

export const tagsOf = (...tags: (string | undefined)[]): string[] =>
  tags.flatMap((tag) => (tag && tag !== 'None' ? [tag] : []));

/** These services report most errors with status 200. */
export function rowsUnder(key: string): (reply: unknown) => unknown {
  return (reply) => {
    const { data } = statusSchema.safeParse(reply);
    const status = data?.query_status ?? data?.error;
    if (status === undefined || status === 'ok') return data?.[key];
    if (/^no_results?$/.test(status)) return [];
    throw new DamagedFile(`The service answered "${status.slice(0, 100)}" in place of a list.`);
  };
}
