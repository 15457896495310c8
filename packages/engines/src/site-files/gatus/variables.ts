import { isFields } from '../loose';

const REFERENCE = /\$\$|\$\{[^}]*\}|\$\w+/g;

/** Gatus fills these in from its environment. Parapet's own is none of a file's business. */
export function usesVariables(value: unknown): boolean {
  if (typeof value === 'string')
    return [...value.matchAll(REFERENCE)].some(([found]) => found !== '$$');
  return typeof value === 'object' && value !== null && Object.values(value).some(usesVariables);
}

/** Only names in braces are quoted: what follows a bare dollar may be half of a password. */
export function variablesIn(value: unknown): string {
  const found = JSON.stringify(value).match(/\$\$|\$\{\w{1,100}\}/g) ?? [];
  const names = [...new Set(found)].filter((name) => name !== '$$');
  return `${names.join(', ') || 'a $VARIABLE'} from Gatus's environment`;
}

/** With each `$$` as the dollar that it stands for. */
export function unescaped<Value>(value: Value): Value {
  if (typeof value === 'string') return value.replaceAll('$$', '$') as Value;
  if (Array.isArray(value)) return value.map(unescaped) as Value;
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, one]) => [key, unescaped(one)]),
  ) as Value;
}
