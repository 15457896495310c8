import { Injectable } from '@nestjs/common';
import {
  groupBy,
  pluralise,
  type RuleChoice,
  type RuleCounts,
  type RuleSelection,
} from '@parapet/core';
import { In } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { inChunks } from '../../platform/database/chunks';
import { Database, type Transaction } from '../../platform/database/database';
import { currentOrganisation, organisationScope, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { RuleChecker } from './rule-checker';
import { ChoiceRow, RuleRow } from './rule.entity';
import { RulesService, type Asker, type Listed } from './rules.service';
import { Books } from './store/books';
import { placed, putUp, rowIdOn, rulesOn, shelfOf, takeDown } from './store/shelf';

const MAX_AUDITED_IDS = 100;

/** Shared rules lie outside every organisation. */
const installWide = (tx: Transaction): Transaction =>
  tx.within({ ...tx.scope, organisationIds: 'all' });

async function saveChoice(
  tx: Transaction,
  ruleIds: readonly string[],
  choice: RuleChoice,
): Promise<void> {
  const table = tx.of(ChoiceRow);
  if (choice.enabled === undefined && choice.severity === undefined) return;
  for (const ids of inChunks(ruleIds)) {
    const blank = ids.map((ruleId) => ({ ruleId, enabled: null, severity: null }));
    await table.insertAll(blank, { skipDuplicates: true });
    await table.update({ ruleId: In(ids) }, choice);
  }
}

/** Adds, changes and removes rules, and keeps each organisation's choices. */
@Injectable()
export class RuleEditor {
  constructor(
    private readonly database: Database,
    private readonly books: Books,
    private readonly rules: RulesService,
    private readonly checker: RuleChecker,
    private readonly audit: Audit,
    private readonly clock: Clock,
  ) {}

  /** Returns the ids of the new rules. */
  async create(
    scope: Scope,
    { text, enabled }: { text: string; enabled: boolean },
  ): Promise<string[]> {
    const organisationId = currentOrganisation(scope);
    const { drafts, current } = await this.checker.valid(scope, text);
    const credited = drafts.map((draft) => ({
      ...draft,
      licence: draft.licence ?? current.entries.get(draft.summary.id)?.licence ?? null,
    }));
    const rows = placed(shelfOf('own', organisationId), credited, [], this.stamp(scope));
    const ids = rows.map(({ ruleId }) => ruleId);
    await this.database.write(scope, async (tx) => {
      for (const { id, ruleId, summary } of rows) {
        const message = `There is already a rule with the id ${ruleId}. Edit it, or import the file to update it`;
        if (await tx.of(RuleRow).findOne({ id }))
          throw Refusal.conflict(message, { text: [message] });
        await this.audit.record(
          tx,
          'rule.create',
          { id: ruleId, name: summary.title, organisationId },
          { enabled },
        );
      }
      await putUp(tx, rows);
      await saveChoice(tx, ids, { enabled });
      await this.books.changed(tx, organisationId);
    });
    return ids;
  }

  async rewrite(
    asker: Asker,
    id: string,
    given: { text: string; version: number; enabled?: boolean },
  ): Promise<void> {
    const { text, version, enabled } = given;
    const rule = await this.editable(asker, id);
    const scope = organisationScope(rule.organisationId, asker.scope);
    const { drafts } = await this.checker.valid(scope, text);
    if (drafts.length > 1)
      throw Refusal.invalid({ text: ['This holds several rules. Add the others as new ones'] });
    if (drafts[0]?.summary.id !== id) {
      const remedy =
        rule.kind === 'yara' ? `Name it ${rule.title}` : `Give it the line "id: ${id}"`;
      throw Refusal.invalid({ text: [`A rule keeps its id, which its alerts name. ${remedy}`] });
    }
    const shelf = shelfOf(rule.origin === 'own' ? 'own' : 'shared', rule.entry.organisationId);
    await this.database.write(scope, async (tx) => {
      const row = await tx.of(RuleRow).findOne({ id: rule.entry.id });
      if (row?.version !== version)
        throw Refusal.conflict(
          `${row?.updatedBy ?? 'Someone'} has changed this rule since you opened it`,
        );
      await putUp(installWide(tx), placed(shelf, drafts, [row], this.stamp(scope)));
      await saveChoice(tx, [id], { enabled });
      await this.record(tx, 'rule.edit', [rule], { enabled });
      await this.books.changed(tx, row.organisationId);
    });
  }

  async choose(scope: Scope, rules: readonly Listed[], choice: RuleChoice): Promise<RuleCounts> {
    await this.database.write(scope, async (outer) => {
      for (const [organisationId, its] of groupBy(rules, (rule) => rule.organisationId)) {
        const tx = outer.within(organisationScope(organisationId, scope));
        await saveChoice(
          tx,
          its.map(({ id }) => id),
          choice,
        );
        await this.record(tx, 'rule.update', its, choice);
        await this.books.changed(tx, organisationId);
      }
    });
    const changed = rules.filter(({ enabled }) => enabled !== (choice.enabled ?? enabled));
    return { matched: rules.length, changed: changed.length };
  }

  async share(asker: Asker, selection: RuleSelection): Promise<RuleCounts> {
    const own = shelfOf('own', currentOrganisation(asker.scope));
    const shared = shelfOf('shared');
    const matched = await this.rules.select(asker, selection);
    const rules = matched.filter(({ origin }) => origin === 'own');
    if (rules.length === 0)
      throw Refusal.conflict(
        "Only an organisation's own rules can be shared, and none of these is",
      );
    // A correlation is of no use to the others without its rules.
    const needed = new Set(
      rules.flatMap(({ entry }) =>
        entry.needs
          .filter((one) => one === entry || one.summary.kind !== 'filter')
          .map(({ id }) => id),
      ),
    );
    return this.database.write(asker.scope, async (tx) => {
      const rows = (await rulesOn(tx, own)).filter(({ id }) => needed.has(id));
      await takeDown(tx, rows);
      const moved = rows.map((row) => ({
        ...row,
        ...shared,
        id: rowIdOn(shared, row.ruleId),
        version: row.version + 1,
      }));
      await putUp(installWide(tx), moved);
      await this.record(tx, 'rule.share', rules);
      await this.books.changed(tx, null);
      return { matched: matched.length, changed: rows.length };
    });
  }

  async remove(asker: Asker, id: string): Promise<void> {
    const rule = await this.editable(asker, id);
    await this.database.write(organisationScope(rule.organisationId, asker.scope), async (tx) => {
      await takeDown(installWide(tx), [rule.entry]);
      if (!rule.entry.replaced) await tx.of(ChoiceRow).delete({ ruleId: id });
      await this.record(tx, 'rule.remove', [rule]);
      await this.books.changed(tx, rule.entry.organisationId);
    });
  }

  private async editable(asker: Asker, id: string): Promise<Listed> {
    const rule = await this.rules.one(asker, id);
    if (rule.editable) return rule;
    throw Refusal.conflict(
      `This rule is from ${rule.source}. Turn it off, or add a copy of it to take its place`,
    );
  }

  private stamp({ actor }: Scope): Pick<RuleRow, 'updatedAt' | 'updatedBy'> {
    return { updatedAt: this.clock.iso(), updatedBy: actor.name };
  }

  private async record(
    tx: Transaction,
    action: string,
    rules: readonly Listed[],
    details = {},
  ): Promise<void> {
    const [first, ...others] = rules;
    if (!first) return;
    const { id, title: name, organisationId } = first;
    if (others.length === 0)
      return this.audit.record(tx, action, { id, name, organisationId }, details);
    const target = { id: null, name: pluralise(rules.length, 'rule'), organisationId };
    const ids = rules.slice(0, MAX_AUDITED_IDS).map((rule) => rule.id);
    return this.audit.record(tx, action, target, { ...details, ids });
  }
}
