import { Injectable } from '@nestjs/common';
import { MODEL_IDS, type ModelId } from '@parapet/engines';
import { Database } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import {
  BatchDetectors,
  type BatchDetector,
  type JudgedBatch,
  type Judgement,
} from '../../platform/event-store/batch-detectors';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { WITH_BASELINES } from './baselines';
import { choicesOf, runs } from './choices';
import { alertFinding, ModelRunner } from './model-runner';
import { modelInspection, type Observed } from './model-tasks';
import { loadStates, saveStates } from './states';

/** Shows each new batch of events to the models, and saves what they learn with its commit. */
@Injectable()
export class ModelDetector implements BatchDetector<ModelId[], Observed> {
  readonly id = modelInspection.name;
  /** By the id of a batch that has its organisation's turn. */
  private readonly endsOfTurns = new Map<string, () => void>();

  constructor(
    private readonly database: Database,
    private readonly runner: ModelRunner,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    detectors: BatchDetectors,
  ) {
    detectors.register(this);
  }

  async prepare({ organisationId }: JudgedBatch): Promise<ModelId[] | undefined> {
    const choices = await choicesOf(this.database.read(SYSTEM_SCOPE), organisationId);
    const running = MODEL_IDS.filter((id) => runs(choices, id));
    return running.length > 0 ? running : undefined;
  }

  async judge(
    batch: JudgedBatch,
    _scope: Scope,
    signal: AbortSignal,
    inspected: { result: Observed | undefined } | undefined,
  ): Promise<Judgement> {
    const observed = inspected?.result;
    if (!observed?.stateKeys.length) return () => Promise.resolve(0);

    await this.takeTurn(batch, signal);
    const scope = organisationScope(batch.organisationId);
    const records = this.database.read(scope);
    const choices = await choicesOf(records, batch.organisationId);
    const before = await loadStates(records, batch, observed.stateKeys);
    const { findings, states } = await this.runner.step(observed, before, choices, signal);
    return async (outer) => {
      const tx = outer.within(scope);
      await saveStates(tx, batch, states, this.clock.iso());
      const hasBaselines = states.some(({ model }) => WITH_BASELINES.includes(model));
      this.live.changed(tx, hasBaselines ? ['models', 'baselines'] : ['models'], batch);
      const wanted = findings.filter(({ model }) => runs(choices, model));
      return this.runner.tell(
        tx,
        wanted.map((found) => alertFinding(batch, found)),
      );
    };
  }

  ended({ id }: JudgedBatch): void {
    this.endsOfTurns.get(id)?.();
    this.endsOfTurns.delete(id);
  }

  private takeTurn({ id, organisationId }: JudgedBatch, signal: AbortSignal): Promise<void> {
    return new Promise((begun, refused) => {
      const hold = (): Promise<void> =>
        new Promise((end) => {
          this.endsOfTurns.set(id, end);
          begun();
        });
      this.runner.turns.take(organisationId, hold, signal).catch(refused);
    });
  }
}
