import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { modelDetector } from '@parapet/core';
import type { ModelFinding, ModelState } from '@parapet/engines';
import { inChunks } from '../../platform/database/chunks';
import type { Transaction } from '../../platform/database/database';
import { GeoIp } from '../../platform/geo/geo-ip';
import type { Task } from '../../platform/workers/task';
import { Turns } from '../../platform/workers/turns';
import { Workers } from '../../platform/workers/workers';
import { AlertsService } from '../alerts/alerts.service';
import type { Finding } from '../alerts/finding';
import { parametersOf, type Choices } from './choices';
import { judgeObservations, type Observed } from './model-tasks';
import type { Owner } from './states';

// Below both of these, the work takes less than handing it to a worker does.
const LIGHT_EVENTS = 2000;
const LIGHT_STATE_LENGTH = 500_000;
const FINDINGS_A_TURN = 100;
const ADDRESSES_A_TURN = 1000;

export function alertFinding(owner: Owner, found: ModelFinding): Finding {
  const { organisationId, classification } = owner;
  return { ...found, organisationId, classification, detector: modelDetector(found.model) };
}

/** Runs the models' steps, in a worker when they are heavy, and turns their findings into alerts. */
@Injectable()
export class ModelRunner {
  /** By organisation. Whoever reads state in order to change it has the turn until that commits. */
  readonly turns = new Turns();

  constructor(
    private readonly workers: Workers,
    private readonly geoIp: GeoIp,
    private readonly alerts: AlertsService,
  ) {}

  run<Input extends { states: ModelState[] }, Result>(
    task: Task<Input, Result>,
    input: Input,
    { events = 0, signal }: { events?: number; signal?: AbortSignal } = {},
  ): Promise<Result> {
    const length = input.states.reduce((sum, { data }) => sum + data.length, 0);
    return events <= LIGHT_EVENTS && length <= LIGHT_STATE_LENGTH
      ? task.run(input, () => Promise.resolve())
      : this.workers.run(task, input, { signal });
  }

  async step(
    { observations, addresses, events }: Observed,
    states: ModelState[],
    choices: Choices,
    signal: AbortSignal,
  ): Promise<{ findings: ModelFinding[]; states: ModelState[] }> {
    const countries: [string, string | null][] = [];
    for (const address of addresses) {
      countries.push([address, await this.geoIp.countryOf(address)]);
      if (countries.length % ADDRESSES_A_TURN === 0) await nextTurn();
    }
    const input = { observations, states, parameters: parametersOf(choices), countries };
    return this.run(judgeObservations, input, { events, signal });
  }

  /** Returns how many alerts it opened or updated. */
  async tell(tx: Transaction, findings: readonly Finding[]): Promise<number> {
    const ids = new Set<string>();
    for (const chunk of inChunks(findings, FINDINGS_A_TURN)) {
      for (const id of await this.alerts.raise(tx, chunk)) ids.add(id);
      await nextTurn();
    }
    return ids.size;
  }
}
