import {
  addressesToLocate,
  baselineSubjects,
  judgeModels,
  ModelInspector,
  stateKeysOf,
  type ModelId,
  type ModelObservations,
  type ModelParameters,
  type ModelState,
  type ModelStateKey,
} from '@parapet/engines';
import type { Inspection } from '../../platform/event-store/inspection';
import { packed, unpacked, type Packed } from '../../platform/workers/packed';
import { defineTask } from '../../platform/workers/task';

export interface Observed {
  /** Packed, since the server only hands them from one task to the next. */
  observations: Packed;
  /** What judging them needs. No keys if no model saw anything. */
  stateKeys: ModelStateKey[];
  addresses: string[];
  /** How many went by, which says how much work they can have left. */
  events: number;
}

export const modelInspection: Inspection<ModelId[], Observed> = {
  name: 'models',
  start(models, cite) {
    const inspector = new ModelInspector(models, cite);
    let events = 0;
    return {
      see(event, position) {
        events += 1;
        inspector.see(event, position);
      },
      finish() {
        const seen = inspector.finish();
        const needs = { stateKeys: stateKeysOf(seen), addresses: addressesToLocate(seen) };
        return { ...needs, observations: packed(seen), events };
      },
    };
  },
};

interface Judging {
  observations: Packed;
  states: ModelState[];
  parameters: Partial<Record<ModelId, ModelParameters>>;
  countries: [address: string, country: string | null][];
}

export const judgeObservations = defineTask('judge-models', ({ countries, ...rest }: Judging) => {
  const known = new Map(countries);
  const observations = unpacked(rest.observations) as ModelObservations;
  return Promise.resolve(
    judgeModels({ ...rest, observations, countryOf: (address) => known.get(address) }),
  );
});

export const listSubjects = defineTask(
  'list-baselines',
  ({ states, parameters }: Pick<Judging, 'states' | 'parameters'>) =>
    Promise.resolve(baselineSubjects(states, parameters)),
);
