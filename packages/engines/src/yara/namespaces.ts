import type { YaraRule } from './rule';
import { statementsOf } from './statements';

export interface Namespace {
  text: string;
  /** By name. */
  rules: Map<string, YaraRule>;
}

/** Rules that stand alone share one. Any other has its own, so that no global or helper reaches further. */
export function namespacesOf(rules: readonly YaraRule[]): Map<string, Namespace> {
  const shared: Namespace = { text: '', rules: new Map() };
  const all = [shared];
  for (const rule of rules) {
    const [first, ...others] = statementsOf(rule.text).filter(({ kind }) => kind === 'rule');
    const isAlone = others.length === 0 && first?.modifiers.length === 0;
    const namespace: Namespace =
      isAlone && !shared.rules.has(rule.name) ? shared : { text: '', rules: new Map() };
    namespace.text += `${rule.text}\n`;
    namespace.rules.set(rule.name, rule);
    if (namespace !== shared) all.push(namespace);
  }
  return new Map(all.map((namespace, index) => [`n${index}`, namespace]));
}
