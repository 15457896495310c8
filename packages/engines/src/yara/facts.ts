import { SEVERITIES, type Severity } from '@parapet/core';
import type { YaraRule } from './rule';
import type { Statement } from './statements';

export interface YaraFacts extends Omit<YaraRule, 'text'> {
  references: string[];
  /** Such as `T1059.001`. */
  techniques: string[];
  licence: string | null;
}

const LOWEST_SCORES: [number, Severity][] = [
  [90, 'critical'],
  [70, 'high'],
  [50, 'medium'],
  [30, 'low'],
  [0, 'info'],
];
const TECHNIQUE = /\bT\d{4}(?:[._]\d{3})?\b/g;

function severityOf(word: string | null, score: string | null): Severity {
  const stated = SEVERITIES.find((one) => word?.toLowerCase().startsWith(one));
  const scored = LOWEST_SCORES.find(([lowest]) => Number(score ?? Number.NaN) >= lowest);
  // Most rules say nothing, and were written to name malware.
  return stated ?? scored?.[1] ?? 'high';
}

/** YARA fixes no keys for `meta`. These are the ones that packs commonly use. */
export function factsOf({ name, tags, meta }: Statement): YaraFacts {
  const all = (key: RegExp): string[] => meta.filter(([one]) => key.test(one)).map(([, v]) => v);
  const first = (key: RegExp): string | null => all(key)[0] ?? null;
  const techniques = [...tags, ...all(/mitre|attack|technique/)].join(' ').match(TECHNIQUE) ?? [];
  return {
    id: `yara-${name}`,
    name,
    severity: severityOf(first(/^(?:severity|level)$/), first(/^score$/)),
    author: first(/^author$/),
    description: first(/^desc(?:ription)?$/),
    tags,
    references: all(/^ref(?:erences?)?_?\d*$/),
    techniques: [...new Set(techniques.map((id) => id.replace('_', '.')))],
    licence: first(/^licen[cs]e$/),
  };
}
