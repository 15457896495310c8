import { pluralise } from '@parapet/core';
import {
  citing,
  describeLogSource,
  SigmaInspector,
  SigmaRuleSet,
  surveyFile,
  type Cite,
  type ReadContext,
  type SigmaRule,
} from '@parapet/engines';
import { findingOfRule, type ScanFinding, type Teller } from './findings';
import { IndicatorInspector } from './indicators';
import { readLogs, type ScannedFile } from './logs';
import type { Target } from './targets';

export interface RuleNotRun {
  rule: string;
  ruleId: string;
  logSource: string;
}

/** Sigma rules and indicators over all the logs of a scan, which are one body of events. */
export class LogScan {
  readonly survey = surveyFile;
  private readonly set: SigmaRuleSet;
  private readonly sigma: SigmaInspector;
  private readonly indicators: IndicatorInspector;
  private citeInFile = citing('');

  constructor(
    private readonly rules: readonly SigmaRule[],
    lists: ReadonlyMap<string, string>,
    private readonly options: Omit<ReadContext, 'report'> & { ignoreLogSources?: boolean },
    private readonly teller: Teller,
  ) {
    const cite: Cite = (event, position) => this.citeInFile(event, position);
    this.set = new SigmaRuleSet(rules, { ignoreLogSources: options.ignoreLogSources });
    this.sigma = new SigmaInspector(this.set, cite, { final: true });
    this.indicators = new IndicatorInspector(lists, cite);
    for (const { ruleId, message } of this.set.problems)
      teller.warn(`"${this.titleOf(ruleId)}" did not run. ${message}`);
  }

  read(target: Target, notLogs: ReadonlySet<string>): Promise<ScannedFile[]> {
    return readLogs(target, notLogs, this.options, {
      warn: this.teller.warn,
      onEvents: (events, { file, records }) => {
        this.citeInFile = citing(file);
        events.forEach((event, index) => {
          this.sigma.see(event, records + index + 1);
          this.indicators.see(event, records + index + 1);
        });
        this.teller.progress(`${file}: ${pluralise(records + events.length, 'record')}`);
      },
    });
  }

  finish(): { findings: ScanFinding[]; notRun: RuleNotRun[] } {
    const { findings, overflowed, logSources } = this.sigma.finish();
    for (const id of overflowed)
      this.teller.warn(
        `"${this.titleOf(id)}" had too many open windows, and may have missed some.`,
      );
    const matched = new Set(findings.map(({ ruleId }) => ruleId));
    const byRule = this.rules
      .filter(({ id }) => matched.has(id))
      .map((rule) =>
        findingOfRule(
          rule,
          findings.filter(({ ruleId }) => ruleId === rule.id),
        ),
      );
    const notRun = this.set.notRun(logSources).map(({ title, id, logSource }) => ({
      rule: title,
      ruleId: id,
      logSource: describeLogSource(logSource).name,
    }));
    return { findings: [...byRule, ...this.indicators.finish()], notRun };
  }

  private titleOf(id: string): string {
    return this.rules.find((rule) => rule.id === id)?.title ?? id;
  }
}
