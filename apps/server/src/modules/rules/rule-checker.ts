import { Injectable } from '@nestjs/common';
import {
  messageOf,
  parseTimeBound,
  SECOND,
  type Backtest,
  type Predicate,
  type RuleCheck,
  type RuleProblem,
} from '@parapet/core';
import { citing, SigmaInspector, type SigmaFinding, type SigmaState } from '@parapet/engines';
import { currentOrganisation, type Scope } from '../../platform/database/scope';
import { EventLedger } from '../../platform/event-store/event-ledger';
import { Refusal } from '../../platform/http/refusal';
import { Clock } from '../../platform/time/clock';
import { Workers } from '../../platform/workers/workers';
import { inputOf, LogSources } from './detection/log-sources';
import { merged, Replays } from './detection/replays';
import { titleOf } from './detection/rule-finding';
import { parseRuleTexts } from './loading/read-rules.task';
import type { Draft } from './loading/rule-text';
import { correlationsOf, logSourcesOf, type Book, type Entry } from './store/book';
import { Books } from './store/books';
import { logicOf, probeOf } from './store/logic';
import { placed, shelfOf } from './store/shelf';
import { Texts } from './store/texts';

const TIME_TO_PARSE = 20 * SECOND;
const MAX_SUBJECTS = 50;
const MAX_SAMPLES = 20;
const MAX_REFUSED = 10;

export interface Trial {
  drafts: Draft[];
  problems: RuleProblem[];
  current: Book;
  /** The drafts, as they would be if they were on. */
  entries: Entry[];
}

/** What waits for a later event to close its window, such as "fewer than three in an hour". */
function lastWindows(entries: readonly Entry[], state: SigmaState): SigmaFinding[] {
  return new SigmaInspector(correlationsOf(entries), citing(''), { state, final: true }).finish()
    .findings;
}

/** Tries a text among an organisation's rules, changing none of them. */
@Injectable()
export class RuleChecker {
  constructor(
    private readonly workers: Workers,
    private readonly books: Books,
    private readonly texts: Texts,
    private readonly logSources: LogSources,
    private readonly replays: Replays,
    private readonly ledger: EventLedger,
    private readonly clock: Clock,
  ) {}

  async check(scope: Scope, text: string): Promise<RuleCheck> {
    const { entries, problems, current } = await this.trial(scope, text);
    const unwatched = entries
      .flatMap(logSourcesOf)
      .filter((one) => !current.logics.has(probeOf(one)));
    const logsOf = await this.logSources.of(scope, unwatched.slice(0, MAX_REFUSED));
    const rules = entries.map((entry) => ({
      id: entry.ruleId,
      title: entry.summary.title,
      ...inputOf(entry, logsOf),
    }));
    return { rules, problems };
  }

  /** Refuses a text with any problem, and stores what was read from any other. */
  async valid(scope: Scope, text: string): Promise<Trial> {
    const trial = await this.trial(scope, text);
    const said = trial.problems
      .slice(0, MAX_REFUSED)
      .map((one) => `Line ${one.line}: ${one.message}`);
    if (said.length > 0)
      throw new Refusal(400, 'invalid_rule', said.join('; '), { errors: { text: said } });
    await this.texts.store(trial.drafts);
    return trial;
  }

  async backtest(
    scope: Scope,
    given: { text: string; since?: string },
    signal: AbortSignal,
  ): Promise<Backtest> {
    const only = this.period(given.since);
    const { entries } = await this.valid(scope, given.text);
    if (entries.some(({ summary }) => summary.kind === 'yara'))
      throw Refusal.invalid({
        text: ['A YARA rule matches files, not events. Try it with parapet scan --rules'],
      });
    // A rule that feeds a correlation is tried by itself, unless that is in the text too.
    const tried = entries.filter(
      ({ summary, feeds }) =>
        summary.kind !== 'filter' && !feeds.some((one) => entries.includes(one)),
    );
    if (tried.length === 0)
      throw Refusal.invalid({
        text: ['A filter matches nothing by itself. Backtest a rule that it applies to'],
      });
    const batches = await this.ledger.visible(scope);
    const result = await this.replays.run({ batches, logics: tried.map(logicOf), only, signal });
    const found = merged([...result.findings, ...lastWindows(tried, result.state)])
      .flatMap((finding) =>
        tried
          .filter(({ ruleId }) => ruleId === finding.ruleId)
          .map((entry) => ({ ...finding, entry })),
      )
      .sort((a, b) => b.count - a.count);
    const each = Math.ceil(MAX_SAMPLES / found.length);
    const samples = new Map(
      found
        .flatMap(({ evidence }) => evidence.slice(0, each))
        .map((event) => [event['event.id'], event]),
    );
    return {
      examined: result.events,
      hits: found.reduce((sum, { count }) => sum + count, 0),
      alerts: found.length,
      subjects: found.slice(0, MAX_SUBJECTS).map(({ entry, ...finding }) => ({
        title: titleOf(entry, finding),
        author: entry.summary.author ?? null,
        count: finding.count,
        firstSeen: finding.first,
        lastSeen: finding.last,
      })),
      samples: [...samples.values()].slice(0, MAX_SAMPLES),
      warnings:
        result.overflowed.length > 0
          ? ['It had more open matches than it can hold, so some may be missing.']
          : [],
    };
  }

  private period(since: string | undefined): Predicate | undefined {
    if (!since) return undefined;
    try {
      return {
        kind: 'compare',
        field: '@timestamp',
        operator: '>=',
        value: parseTimeBound(since, this.clock.now()),
      };
    } catch (error) {
      throw Refusal.invalid({ since: [messageOf(error)] });
    }
  }

  private async trial(scope: Scope, text: string): Promise<Trial> {
    const organisationId = currentOrganisation(scope);
    const current = await this.books.of(organisationId);
    const parsed = await this.workers.run(
      parseRuleTexts,
      { texts: [text] },
      { timeLimit: TIME_TO_PARSE },
    );
    const drafts = parsed.flatMap((one) => one.drafts);
    const rows = placed(shelfOf('own', organisationId), drafts, [], {
      updatedAt: '',
      updatedBy: '',
    });
    const book = current.with(
      rows,
      rows.map(({ ruleId }) => ({ ruleId, enabled: true, severity: null })),
    );
    const seen = new Set<string>();
    const clashes = drafts.flatMap(({ summary: { id }, line }) => {
      const message = seen.has(id)
        ? `An earlier rule has the id ${id}`
        : book.entries.get(id)?.problem;
      seen.add(id);
      return message ? { line, column: 1, message } : [];
    });
    const entries = [...seen].flatMap((id) => book.entries.get(id) ?? []);
    return {
      drafts,
      problems: [...parsed.flatMap((one) => one.problems), ...clashes],
      current,
      entries,
    };
  }
}
