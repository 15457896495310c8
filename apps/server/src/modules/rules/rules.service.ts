import { Injectable } from '@nestjs/common';
import {
  api,
  ruleDetector,
  type AttackCoverage,
  type DetectorTally,
  type Page,
  type PageQuery,
  type Rule,
  type RuleDetail,
  type RuleKind,
  type RuleSelection,
} from '@parapet/core';
import { joinYara, YaraClash } from '@parapet/engines';
import { pageInMemory } from '../../platform/database/page-in-memory';
import { Organisations } from '../../platform/access/organisations';
import { organisationScope, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { Detectors, NO_TALLY } from '../alerts/detectors';
import { KnowledgeService } from '../knowledge/knowledge.service';
import { coverageOf } from './coverage';
import { HuntQueries } from './detection/hunt-queries';
import { inputOf, LogSources, type LogStateOf } from './detection/log-sources';
import { EXPORT_NOTICE, withNotice } from './licences';
import type { Entry } from './store/book';
import { Books } from './store/books';
import { Texts } from './store/texts';

export interface Asker {
  scope: Scope;
  caller: { operator: boolean };
}

export type Listed = Rule & { name: string; entry: Entry };

export const anyoneIn = (scope: Scope): Asker => ({ scope, caller: { operator: false } });

const ALL = Number.MAX_SAFE_INTEGER;

function listed(
  entry: Entry,
  tally: DetectorTally,
  logsOf: LogStateOf,
): Omit<Listed, 'organisationId' | 'editable' | 'name'> {
  const { summary } = entry;
  return {
    entry,
    id: entry.ruleId,
    kind: summary.kind === 'yara' ? 'yara' : 'sigma',
    type: summary.kind === 'yara' ? 'detection' : summary.kind,
    title: summary.title,
    author: summary.author ?? null,
    licence: entry.licence,
    origin: entry.origin,
    source: entry.source,
    enabled: entry.enabled,
    severity: entry.severity,
    writtenSeverity: summary.severity,
    status: summary.status ?? null,
    ...inputOf(entry, logsOf),
    problem: entry.problem ?? null,
    tags: summary.tags,
    techniques: summary.techniques,
    hits: tally.hits,
    alerts: tally.alerts,
    lastHitAt: tally.lastHitAt,
    precision: tally.precision,
    judged: tally.judged,
    version: entry.version,
    updatedAt: entry.updatedAt,
  };
}

/** The rules as each organisation in a scope has them, with their logs and figures. */
@Injectable()
export class RulesService {
  constructor(
    private readonly books: Books,
    private readonly texts: Texts,
    private readonly queries: HuntQueries,
    private readonly logSources: LogSources,
    private readonly detectors: Detectors,
    private readonly knowledge: KnowledgeService,
    private readonly organisations: Organisations,
    private readonly clock: Clock,
  ) {}

  /** With `id`, only the rule that has it. */
  async all({ scope, caller }: Asker, id?: string): Promise<Listed[]> {
    const { organisationIds } = scope;
    const owners =
      organisationIds === 'all'
        ? (await this.organisations.all()).map((one) => one.id)
        : organisationIds;
    const lists: Listed[][] = [];
    for (const organisationId of owners) {
      const own = organisationScope(organisationId, scope);
      const { entries } = await this.books.of(organisationId);
      const logsOf = await this.logSources.of(own);
      const tallies = await this.detectors.tallies(own, id ? [ruleDetector(id)] : undefined);
      const wanted = [...entries.values()].filter(
        ({ ruleId }) => id === undefined || ruleId === id,
      );
      lists.push(
        wanted.map((entry) => ({
          ...listed(entry, tallies.get(ruleDetector(entry.ruleId)) ?? NO_TALLY, logsOf),
          organisationId,
          editable: entry.origin === 'own' || (entry.origin === 'shared' && caller.operator),
          // Ties are sorted by this, and a shared rule has one id in every organisation.
          name: `${entry.summary.title} ${organisationId}`,
        })),
      );
    }
    return lists.flat();
  }

  async list(asker: Asker, query: PageQuery): Promise<Page<Listed>> {
    return pageInMemory(await this.all(asker), api.rules.list.list, query, this.clock.now());
  }

  async select(asker: Asker, { ids, q }: RuleSelection): Promise<Listed[]> {
    if (!ids) return (await this.list(asker, { q, sort: 'title', limit: ALL })).items;
    const wanted = new Set(ids);
    const found = (await this.all(asker)).filter(({ id }) => wanted.has(id));
    for (const { id } of found) wanted.delete(id);
    for (const id of wanted) throw Refusal.notFound(`rule with the id ${id}`);
    return found;
  }

  async one(asker: Asker, id: string): Promise<Listed> {
    const [rule, ...others] = await this.all(asker, id);
    if (!rule) throw Refusal.notFound(`rule with the id ${id}`);
    if (others.length === 0) return rule;
    throw new Refusal(
      400,
      'organisation_needed',
      'Several organisations have this rule. Choose one',
    );
  }

  async get(asker: Asker, id: string): Promise<RuleDetail> {
    const rule = await this.one(asker, id);
    const { textId, licence, file, feeds, replaced, updatedBy } = rule.entry;
    const text = (await this.texts.column('text', [textId])).get(textId) ?? '';
    const about = (await this.texts.about([textId])).get(textId);
    const { description = null, falsePositives = [], references = [] } = about ?? {};
    return {
      ...rule,
      description,
      query: rule.kind === 'yara' ? null : await this.queries.of(rule.entry),
      falsePositives,
      references,
      file,
      updatedBy,
      text: withNotice(text, licence),
      feeds: feeds.map(({ summary }) => summary.title),
      replaces: replaced?.source ?? null,
    };
  }

  /** With the rules and filters that they depend on, so that the file works elsewhere. */
  async fileOf(kind: RuleKind, rules: readonly Listed[]): Promise<string> {
    const needed = new Map(
      rules.flatMap(({ entry }) => entry.needs).map((one) => [one.textId, one]),
    );
    const texts = await this.texts.column('text', [...needed.keys()]);
    const documents = Array.from(needed, ([id, { licence }]) =>
      withNotice(texts.get(id) ?? '', licence),
    );
    if (kind === 'sigma') return [EXPORT_NOTICE, ...documents].join('---\n');
    try {
      return joinYara(documents);
    } catch (error) {
      if (!(error instanceof YaraClash)) throw error;
      throw Refusal.conflict(`These rules cannot share a file. ${error.message}. Export fewer`);
    }
  }

  async coverage(scope: Scope): Promise<AttackCoverage> {
    const rules = (await this.all(anyoneIn(scope)))
      .filter(({ type, entry }) => type !== 'filter' && entry.feeds.length === 0)
      .map((rule) => ({ ...rule, tactics: rule.entry.summary.tactics }));
    return coverageOf(
      rules,
      await this.detectors.byTechniques(scope),
      await this.knowledge.techniques(scope),
    );
  }
}
