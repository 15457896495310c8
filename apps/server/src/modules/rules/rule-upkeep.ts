import { Injectable } from '@nestjs/common';
import { ruleDetector, rulePath, type DetectorInfo } from '@parapet/core';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Retention } from '../../platform/time/retention';
import { Detectors } from '../alerts/detectors';
import { TechniqueCoverage } from '../knowledge/technique-coverage';
import { dropUnusedSets, logicsIn } from './detection/met-rules';
import { MetBatchRow, RuleRow, RuleSetRow, StateRow } from './rule.entity';
import { anyoneIn, RulesService, type Listed } from './rules.service';
import { Books } from './store/books';
import { textsOf } from './store/logic';
import { Texts } from './store/texts';

const opensAlerts = ({ enabled, type, entry }: Listed): boolean =>
  enabled && type !== 'filter' && entry.feeds.length === 0;

function stateOf({
  enabled,
  problem,
  logs,
  logSource,
}: Listed): Pick<DetectorInfo, 'status' | 'note'> {
  if (!enabled) return { status: 'off', note: null };
  if (problem) return { status: 'failing', note: problem };
  if (logs === 'collected') return { status: 'active', note: null };
  return {
    status: 'idle',
    note: `${logSource} is ${logs === 'unmapped' ? 'not mapped' : 'not collected'}`,
  };
}

/** Tells other modules of the rules, and clears away what no rule or batch names any more. */
@Injectable()
export class RuleUpkeep {
  constructor(
    private readonly database: Database,
    private readonly books: Books,
    private readonly texts: Texts,
    rules: RulesService,
    detectors: Detectors,
    coverage: TechniqueCoverage,
    retention: Retention,
  ) {
    detectors.register(async (scope, alerted) =>
      (await rules.all(anyoneIn(scope)))
        .filter((rule) => opensAlerts(rule) || alerted.has(ruleDetector(rule.id)))
        .map((rule) => ({
          id: ruleDetector(rule.id),
          name: rule.title,
          kind: 'rule',
          path: rulePath(rule.id),
          ...stateOf(rule),
        })),
    );
    coverage.register(async (scope) =>
      (await rules.all(anyoneIn(scope)))
        .filter((rule) => opensAlerts(rule) && rule.logs !== 'unmapped' && !rule.problem)
        .flatMap(({ techniques }) => techniques),
    );
    retention.register('rules', () => this.prune());
  }

  private async prune(): Promise<void> {
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      await dropUnusedSets(tx);
      // Open windows hold events, and must not outlive the last of them.
      const collecting = await tx.of(MetBatchRow).countBy('organisationId');
      for (const organisationId of (await tx.of(StateRow).countBy('organisationId')).keys())
        if (!collecting.has(organisationId)) await tx.of(StateRow).delete({ organisationId });
    });
    const records = this.database.read(SYSTEM_SCOPE);
    const used = new Set((await records.of(RuleRow).countBy('textId')).keys());
    for (const setId of await records.of(RuleSetRow).ids())
      for (const logic of await logicsIn(records, setId))
        for (const id of textsOf(logic)) used.add(id);
    await this.texts.prune(used);
    this.books.close();
  }
}
