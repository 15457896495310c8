import { RE2JS } from 're2js';
import type { KnownGoodList } from '../intel/records';
import { coveringValues, IndicatorMatcher } from './matcher';
import type { TypedValue } from './normal-form';
import { hostOfUrl } from './url';

export type KnownGoodValues = Pick<KnownGoodList, 'exact' | 'covering' | 'patterns'>;

/** In linear time, since lists come from outside. Null for what RE2 cannot express. */
export function compilePattern(expression: string): RE2JS | null {
  try {
    return RE2JS.compile(expression, RE2JS.CASE_INSENSITIVE);
  } catch {
    return null;
  }
}

const FRONT_PAGE = /^[^/]+\/\/[^/]+\/$/;

/** Named lists of harmless values, as one test. */
export class KnownGood {
  private readonly names: string[] = [];
  private readonly exact = new IndicatorMatcher();
  private readonly covering = new IndicatorMatcher();
  private readonly patterns: { name: string; types: string[]; pattern: RE2JS }[] = [];

  add(name: string, { exact, covering, patterns }: KnownGoodValues): void {
    // The matcher keeps a number with each value, which here is its list's.
    const list = this.names.push(name);
    for (const value of exact) this.exact.add(value, list);
    for (const value of covering) this.covering.add(value, list);
    for (const pattern of patterns?.expressions.map(compilePattern) ?? [])
      if (pattern && patterns) this.patterns.push({ name, types: patterns.types, pattern });
  }

  /**
   * The name of a list that holds the value. A harmless host says nothing of one page or mailbox on
   * it, since that is how shorteners and file hosts are abused.
   */
  listOf({ type, value }: TypedValue): string | undefined {
    if (this.names.length === 0) return undefined;
    const subject = type === 'url' && FRONT_PAGE.test(value) ? hostOfUrl(value) : value;
    const wider = type === 'cidr' ? coveringValues(value) : this.covering.match(subject);
    const list =
      this.exact.versionOf(value) ??
      this.exact.versionOf(subject) ??
      wider.map((one) => this.covering.versionOf(one)).find(Boolean);
    if (list) return this.names[list - 1];
    return this.patterns.find(
      ({ types, pattern }) => types.includes(type) && pattern.matcher(value).find(),
    )?.name;
  }
}
