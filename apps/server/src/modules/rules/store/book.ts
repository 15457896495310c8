import { RULE_ORIGINS, type Severity } from '@parapet/core';
import {
  logSourceName,
  SigmaRuleSet,
  withDependencies,
  type SigmaLogSource,
} from '@parapet/engines';
import { isSigma, type Summary } from '../loading/rule-text';
import type { ChoiceRow, RuleRow } from '../rule.entity';
import { fingerprintOf, logicOf, probeOf, setIdOf } from './logic';

export interface Stored extends RuleRow {
  summary: Summary;
}

/** A rule as one organisation has it. */
export interface Entry extends Stored {
  enabled: boolean;
  severity: Severity;
  /** The rule with the same id, whose place it takes. */
  replaced?: Stored;
  /** Itself first, then the rules and filters that it depends on. */
  needs: Stored[];
  /** The correlations that open alerts in its place. */
  feeds: Entry[];
  problem?: string;
}

export type Choice = Pick<ChoiceRow, 'ruleId' | 'enabled' | 'severity'>;

const GRAVE: readonly Severity[] = ['high', 'critical'];
const RETIRED = ['deprecated', 'unsupported'];

// A source brings thousands, and the lesser ones need tuning before they are of use.
function isOnByDefault({ origin, summary: { kind, severity, status = '' } }: Stored): boolean {
  if (origin !== 'source') return true;
  return !RETIRED.includes(status) && (kind === 'filter' || GRAVE.includes(severity));
}

const rank = ({ origin, organisationId }: Stored): number =>
  2 * RULE_ORIGINS.indexOf(origin) + Number(organisationId === null);

export function logSourcesOf({ needs }: Pick<Entry, 'needs'>): SigmaLogSource[] {
  if (needs[0]?.summary.kind === 'yara') return [];
  const detections = needs.filter(({ summary }) => summary.kind === 'detection');
  const sources = (detections.length > 0 ? detections : needs).map(
    ({ summary }) => summary.logSource,
  );
  return [...new Map(sources.map((source) => [logSourceName(source), source])).values()];
}

export function correlates(rule: Pick<Stored, 'summary'> | undefined): boolean {
  const summary = rule?.summary;
  return summary?.kind === 'correlation' || (summary?.kind === 'detection' && !!summary.threshold);
}

export function correlationsOf(running: readonly Entry[]): SigmaRuleSet {
  const needed = new Set(
    running.filter(correlates).flatMap(({ needs }) => needs.map(({ summary }) => summary)),
  );
  const own = new Set(running.map(({ ruleId }) => ruleId));
  const quiet = Array.from(needed, ({ id }) => id).filter((id) => !own.has(id));
  return new SigmaRuleSet([...needed].filter(isSigma), { quiet });
}

/** All the rules of one organisation at one moment, and which of them run. */
export class Book {
  readonly entries = new Map<string, Entry>();
  /** What every batch of events must meet. A probe has no entry. */
  readonly logics = new Map<string, Entry | undefined>();
  /** The same for organisations that run the same rules. */
  readonly fingerprint: string;
  readonly setId: string;
  /** Those that run, for judging windows. Their rules have no conditions, so they match no event. */
  readonly correlations: SigmaRuleSet;

  constructor(
    readonly organisationId: string,
    readonly stored: readonly Stored[],
    readonly choices: readonly Choice[],
  ) {
    const chosen = new Map(choices.map((choice) => [choice.ruleId, choice]));
    for (const rule of stored.toSorted((a, b) => rank(b) - rank(a) || a.id.localeCompare(b.id))) {
      const choice = chosen.get(rule.ruleId);
      this.entries.set(rule.ruleId, {
        ...rule,
        enabled: choice?.enabled ?? isOnByDefault(rule),
        severity: choice?.severity ?? rule.summary.severity,
        replaced: this.entries.get(rule.ruleId),
        needs: [rule],
        feeds: [],
      });
    }
    this.link();
    for (const entry of this.entries.values()) {
      const { enabled, problem, feeds, summary } = entry;
      if (!isSigma(summary)) continue;
      if (summary.kind !== 'correlation') this.logics.set(probeOf(summary.logSource), undefined);
      if (enabled && !problem && feeds.length === 0 && summary.kind !== 'filter')
        this.logics.set(logicOf(entry), entry);
    }
    this.fingerprint = fingerprintOf(this.logics.keys());
    this.setId = setIdOf(organisationId, this.logics.keys());
    this.correlations = correlationsOf([...this.logics.values()].flatMap((entry) => entry ?? []));
  }

  /** As it would be with these rules stored, and these choices made. */
  with(rules: readonly Stored[], choices: readonly Choice[] = []): Book {
    const byId = new Map([...this.stored, ...rules].map((rule) => [rule.id, rule]));
    return new Book(this.organisationId, [...byId.values()], [...this.choices, ...choices]);
  }

  private link(): void {
    const entries = [...this.entries.values()];
    const usable = entries
      .filter(({ enabled, summary }) => enabled || summary.kind !== 'filter')
      .map(({ summary }) => summary)
      .filter(isSigma);
    const filters = usable.filter(({ kind }) => kind === 'filter');
    for (const entry of entries) {
      const { summary } = entry;
      if (!isSigma(summary)) continue;
      const isCorrelation = summary.kind === 'correlation';
      if (!isCorrelation && (filters.length === 0 || summary.kind === 'filter')) continue;
      const needed = withDependencies([summary], isCorrelation ? usable : filters);
      entry.needs = needed.flatMap(({ id }) => this.entries.get(id) ?? []);
      if (isCorrelation) this.plan(entry, new SigmaRuleSet(needed));
    }
  }

  private plan(entry: Entry, { problems, plans }: SigmaRuleSet): void {
    entry.problem = problems.find(({ ruleId }) => ruleId === entry.ruleId)?.message;
    const plan = plans.find(({ rule }) => rule.id === entry.ruleId);
    if (!plan || plan.correlation.generate) return;
    for (const { id } of plan.inputs) {
      const input = this.entries.get(id);
      // Turning a correlation off must not set loose the noisy rule that was written to feed it.
      if (input && (entry.enabled || input.origin === entry.origin)) input.feeds.push(entry);
    }
  }
}
