import { normalDeclared } from '../../indicators/declared-type';
import type { TypedValue } from '../../indicators/normal-form';
import type { ReadReport } from '../../text/read-report';
import { declaredByPath } from './object-paths';
import type { Comparison, Pattern } from './pattern';

const NAMING_OPERATORS = new Set(['=', 'IN', 'ISSUBSET']);
// These describe a value further, and are no second thing that has to be seen.
const DETAIL = /(?:_ref\.type|_port|:protocols|:resolves_to_refs\.\w+)$/;

export interface PatternValue extends TypedValue {
  /** To see it is to see what the pattern describes. */
  suffices: boolean;
}

function comparedValues(
  comparison: Comparison,
  alone: boolean,
  report: ReadReport,
): PatternValue[] {
  const { path, operator, values } = comparison;
  const declared = declaredByPath(path);
  if (!declared) {
    if (!DETAIL.test(path)) report.tally('Comparisons that hold no type of indicator', path);
    return [];
  }
  if (!NAMING_OPERATORS.has(operator)) {
    report.tally('Comparisons that name no exact value were left out', `${path} ${operator}`);
    return [];
  }
  return values.flatMap((written) => {
    const value = normalDeclared(declared, written);
    if (!value) report.skipPart('Values that are not of their stated type were skipped', written);
    return value ? { ...value, suffices: alone || declared === 'digest' } : [];
  });
}

function isDetail(pattern: Pattern): boolean {
  return 'join' in pattern ? pattern.parts.every(isDetail) : DETAIL.test(pattern.path);
}

export function patternValues(pattern: Pattern, report: ReadReport, alone = true): PatternValue[] {
  if (!('join' in pattern)) return comparedValues(pattern, alone, report);
  const conditions = pattern.join === 'OR' ? [] : pattern.parts.filter((part) => !isDetail(part));
  return pattern.parts.flatMap((part) => {
    const needsNoOther = conditions.every((condition) => condition === part);
    return patternValues(part, report, alone && needsNoOther);
  });
}
