import { indicatorMarksView, markedSentence, markQuery } from '@parapet/api-client';
import { api, pluralise, type MarkKind } from '@parapet/core';
import { normalIndicator } from '@parapet/engines';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { listing } from '../listing';

export const listMarks = listing(indicatorMarksView, [...indicatorMarksView.columns]);

export async function mark(
  { client, output }: Context,
  { kind, value, note }: { kind: MarkKind; value: string[]; note?: string },
): Promise<void> {
  const body = { kind, values: value, note };
  const marks = await client.call(api.indicatorMarks.create, { body });
  const values = marks.map(({ ioc }) => ioc);
  output.done(markedSentence(kind, values));
  output.result(marks);
}

export async function unmark(
  { client, output }: Context,
  { value }: { value: string[] },
): Promise<void> {
  const marks = [];
  for (const normal of new Set(value.map((one) => normalIndicator(one)?.value ?? one))) {
    const near = await client.all(api.indicatorMarks.list, { query: { q: markQuery(normal) } });
    const found = near.find(({ ioc }) => ioc === normal);
    if (!found) throw new CommandError(`There is no ${normal} in \`parapet ioc marks\``);
    marks.push(found);
  }
  for (const { id } of marks) await client.call(api.indicatorMarks.remove, { params: { id } });
  output.done(`Took back ${pluralise(marks.length, 'mark')}`);
  output.result(marks);
}
