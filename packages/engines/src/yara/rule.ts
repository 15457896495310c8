import type { Reason, Severity, YaraMatch } from '@parapet/core';

/** One rule, ready to scan with. Plain data, so it can be handed to a worker. */
export interface YaraRule {
  id: string;
  name: string;
  /** It compiles alone: with its imports, and the rules that it needs as private ones. */
  text: string;
  severity: Severity;
  author: string | null;
  description: string | null;
  tags: string[];
}

/** For each pattern of a match. */
export const MAX_YARA_OFFSETS = 20;

export function matchOf(rule: YaraRule, patterns: YaraMatch['patterns']): YaraMatch {
  const { id: ruleId, name, description, author, severity, tags } = rule;
  return { rule: name, ruleId, description, author, severity, tags, patterns };
}

export function reasonOfMatch({ rule, ruleId, severity, description, tags }: YaraMatch): Reason {
  const message = `Matches the YARA rule ${rule}${description ? `: ${description}` : ''}`;
  // Packs use capitals for tags such as `FILE`, which say where a rule applies.
  const category = tags.find((tag) => tag === tag.toLowerCase()) ?? null;
  return { id: ruleId, step: 'YARA', severity, message, category, techniques: [] };
}
