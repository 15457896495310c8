import { z } from 'zod';
import { lineSchema } from '../api/values';

export const JSON_OPERATORS = [
  '==',
  '!=',
  '<',
  '<=',
  '>',
  '>=',
  'contains',
  'exists',
  'absent',
] as const;

const STEP = /\.([^.[\]\s*$(){}?'"]+)|\[(-?\d+)\]|\["([^"]*)"\]|\['([^']*)'\]/y;

/** The keys and indexes of a path that names one value, such as `$.items[0].id`. Otherwise null. */
export function jsonPathSteps(path: string): (string | number)[] | null {
  const rest = /^[$.[]/.test(path) ? path.replace(/^\$/, '') : `.${path}`;
  const steps: (string | number)[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < rest.length;) {
    const match = STEP.exec(rest);
    if (!match) return null;
    steps.push(match[1] ?? match[3] ?? match[4] ?? Number(match[2]));
  }
  return steps;
}

export const jsonConditionSchema = z
  .object({
    path: lineSchema('The JSON path', 500).refine(
      (path) => jsonPathSteps(path) !== null,
      'The JSON path must name one value, such as $.items[0].id',
    ),
    operator: z
      .enum(JSON_OPERATORS, { error: `The operator must be one of ${JSON_OPERATORS.join(' ')}` })
      .default('=='),
    value: z.union([z.string().max(1000), z.number(), z.boolean(), z.null()]).default(''),
  })
  .refine(
    ({ operator, value }) =>
      !/[<>]/.test(operator) || Number.isFinite(Number(String(value) || NaN)),
    { path: ['value'], error: 'Only a number can be greater or less' },
  );
export type JsonCondition = z.output<typeof jsonConditionSchema>;

export function formatJsonCondition({ path, operator, value }: JsonCondition): string {
  return ['exists', 'absent'].includes(operator)
    ? `${path} ${operator}`
    : `${path} ${operator} ${value}`;
}
