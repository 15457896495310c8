import { Injectable } from '@nestjs/common';
import { higherSeverity, MAX_EVIDENCE_EVENTS, type Classification } from '@parapet/core';
import type { ModelFinding, ModelId, ModelState } from '@parapet/engines';
import { RemovalHold } from '../../platform/backup/removal-hold';
import { Database, type Transaction } from '../../platform/database/database';
import { currentOrganisation, organisationScope } from '../../platform/database/scope';
import { EventLedger } from '../../platform/event-store/event-ledger';
import { EventReplay } from '../../platform/event-store/event-replay';
import { Jobs, type JobQueue } from '../../platform/jobs/jobs';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { AlertsService } from '../alerts/alerts.service';
import { choicesOf, choose, runs } from './choices';
import { alertFinding, ModelRunner } from './model-runner';
import { modelInspection } from './model-tasks';
import { ModelStateRow } from './model.entity';
import { byOwner, keyOf, saveStates } from './states';

interface Lesson {
  states: Map<string, ModelState>;
  findings: Map<string, ModelFinding>;
}

interface Course {
  organisationId: string;
  model: ModelId;
  signal: AbortSignal;
  batchesMet: Set<string>;
  lessons: Map<Classification, Lesson>;
}

function continued(earlier: ModelFinding | undefined, later: ModelFinding): ModelFinding {
  if (!earlier) return later;
  return {
    ...later,
    severity: higherSeverity(earlier.severity, later.severity),
    count: earlier.count + later.count,
    firstSeen: earlier.firstSeen < later.firstSeen ? earlier.firstSeen : later.firstSeen,
    evidence: [...earlier.evidence, ...later.evidence].slice(0, MAX_EVIDENCE_EVENTS),
  };
}

/**
 * Teaches a model afresh from the stored events. Its old state serves until the new one replaces it
 * in one commit, so a failure or a restart loses nothing.
 */
@Injectable()
export class Retraining {
  private readonly queue: JobQueue<{ model: ModelId }>;
  private readonly shares = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly ledger: EventLedger,
    private readonly replay: EventReplay,
    private readonly runner: ModelRunner,
    private readonly alerts: AlertsService,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    hold: RemovalHold,
    jobs: Jobs,
  ) {
    this.queue = jobs.register<{ model: ModelId }>({
      name: 'retrain-model',
      // Until the commit, no batch may be removed or folded into another.
      run: ({ payload, scope, signal }) =>
        hold.during(() => this.run(currentOrganisation(scope), payload.model, signal)),
      onFailure: (tx, { model }, message) => this.end(tx, model, message),
    });
  }

  async start(tx: Transaction, model: ModelId): Promise<void> {
    await choose(tx, model, { retraining: true, retrainingError: undefined });
    await this.queue.enqueue(tx, { model }, { key: `${currentOrganisation(tx.scope)} ${model}` });
  }

  progress(organisationId: string, model: ModelId): number {
    return this.shares.get(`${organisationId} ${model}`) ?? 0;
  }

  private async run(organisationId: string, model: ModelId, signal: AbortSignal): Promise<void> {
    const scope = organisationScope(organisationId);
    const course: Course = {
      organisationId,
      model,
      signal,
      batchesMet: new Set(),
      lessons: new Map(),
    };
    const finish = async (): Promise<void> => {
      // Only what arrived meanwhile is left, so new batches do not wait long.
      await this.learn(course);
      await this.database.write(scope, (tx) => this.commit(tx, course));
    };
    try {
      await this.learn(course, (share) => {
        this.shares.set(`${organisationId} ${model}`, share);
        this.live.changed(null, ['models'], scope);
      });
      await this.runner.turns.take(organisationId, finish, signal);
    } finally {
      this.shares.delete(`${organisationId} ${model}`);
    }
  }

  private async learn(course: Course, progress?: (share: number) => void): Promise<void> {
    const { organisationId, model, signal, batchesMet, lessons } = course;
    const scope = organisationScope(organisationId);
    const choices = await choicesOf(this.database.read(scope), organisationId);
    const groups = byOwner(
      (await this.ledger.batches(scope)).filter(({ id }) => !batchesMet.has(id)),
    );
    for (const [done, { owner, items }] of groups.entries()) {
      const lesson: Lesson = lessons.get(owner.classification) ?? {
        states: new Map(),
        findings: new Map(),
      };
      lessons.set(owner.classification, lesson);
      for (const { id } of items) batchesMet.add(id);
      await this.replay.run({
        batches: items.map(({ id }) => id),
        predicate: { kind: 'all' },
        inspection: modelInspection,
        settings: () => [model],
        signal,
        onStretch: async (observed, { share }) => {
          const before = observed.stateKeys.flatMap((key) => lesson.states.get(keyOf(key)) ?? []);
          const { findings, states } = await this.runner.step(observed, before, choices, signal);
          for (const state of states) lesson.states.set(keyOf(state), state);
          for (const found of findings)
            lesson.findings.set(found.key, continued(lesson.findings.get(found.key), found));
          progress?.((done + share) / groups.length);
        },
      });
    }
  }

  private async commit(tx: Transaction, { organisationId, model, lessons }: Course): Promise<void> {
    await tx.of(ModelStateRow).delete({ model });
    for (const [classification, { states }] of lessons)
      await saveStates(
        tx,
        { organisationId, classification },
        [...states.values()],
        this.clock.iso(),
      );
    if (runs(await choicesOf(tx, organisationId), model)) {
      const found = [...lessons].flatMap(([classification, { findings }]) =>
        Array.from(findings.values(), (one) => ({
          ...alertFinding({ organisationId, classification }, one),
          backwards: true,
        })),
      );
      await this.runner.tell(tx, await this.alerts.neverRaised(tx, found));
    }
    await this.end(tx, model);
  }

  private async end(tx: Transaction, model: ModelId, retrainingError?: string): Promise<void> {
    await choose(tx, model, { retraining: false, retrainingError });
    this.live.changed(tx, ['models', 'baselines']);
  }
}
