import { pluralise, type IndicatorType } from '@parapet/core';
import { z } from 'zod';
import { compilePattern } from '../indicators/known-good';
import { normalIndicator } from '../indicators/normal-form';
import { DamagedFile } from '../text/read-report';
import { recogniseDocument } from './document-kind';
import { readJsonDocument } from './json-document';
import type { IntelReader, KnownGoodList } from './records';

const MAX_PATTERNS = 100;

const listSchema = z.object({
  name: z.string().min(1),
  description: z.string().default(''),
  type: z.string().default('string'),
  matching_attributes: z.array(z.string()).default([]),
  list: z.array(z.string()),
});

const TYPES_OF_ATTRIBUTE: [RegExp, IndicatorType][] = [
  [/email/, 'email'],
  [/domain|hostname/, 'domain'],
  [/^ur[li]$/, 'url'],
];

function valuesOf({
  type,
  list,
  matching_attributes: attributes,
}: z.output<typeof listSchema>): Pick<KnownGoodList, 'exact' | 'covering' | 'patterns'> {
  if (type === 'regex') {
    const types = TYPES_OF_ATTRIBUTE.filter(([name]) =>
      attributes.some((one) => name.test(one)),
    ).map(([, found]) => found);
    const expressions = list
      .map((written) => /^\/(.*)\/\w*$/s.exec(written)?.[1] ?? written)
      .slice(0, MAX_PATTERNS)
      .filter(compilePattern);
    return { exact: [], covering: [], patterns: { types, expressions } };
  }
  const values: Pick<KnownGoodList, 'exact' | 'covering'> = { exact: [], covering: [] };
  for (const written of list) {
    const entry = normalIndicator(written);
    // Even a `substring` list covers whole labels only, or it would hide look-alike domains.
    const covers =
      entry?.type === 'cidr' ||
      (entry?.type === 'domain' && (type !== 'string' || written.startsWith('.')));
    if (entry) values[covers ? 'covering' : 'exact'].push(entry.value);
  }
  return values;
}

export const warningListReader: IntelReader = {
  id: 'warninglist',
  title: 'MISP warning list',
  recognise: recogniseDocument('warninglist'),
  async *read(source, { report }) {
    const { data, error } = listSchema.safeParse(await readJsonDocument(source));
    if (!data) throw new DamagedFile(`This is not a warning list. ${z.prettifyError(error)}`);
    // It would take the place of the last good list of its name.
    if (data.list.length === 0) return;
    const values = valuesOf(data);
    const unused =
      data.list.length -
      values.exact.length -
      values.covering.length -
      (values.patterns?.expressions.length ?? 0);
    if (unused > 0)
      report.warn(
        `${data.name}: ${pluralise(unused, 'entry', 'entries')} cannot match any type of indicator, and went unused.`,
      );
    yield [{ kind: 'warning-list', name: data.name, description: data.description, ...values }];
  },
};
