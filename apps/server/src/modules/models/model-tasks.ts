import {
  baselineSubjects,
  judgeModels,
  ModelInspector,
  type ModelId,
  type ModelObservations,
  type ModelParameters,
  type ModelState,
} from '@parapet/engines';
import type { Inspection } from '../../platform/event-store/inspection';
import { defineTask } from '../../platform/workers/task';

export interface Observed {
  observations: ModelObservations;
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
      finish: () => ({ observations: inspector.finish(), events }),
    };
  },
};

interface Judging {
  observations: ModelObservations;
  states: ModelState[];
  parameters: Partial<Record<ModelId, ModelParameters>>;
  countries: [address: string, country: string | null][];
}

export const judgeObservations = defineTask('judge-models', ({ countries, ...rest }: Judging) => {
  const known = new Map(countries);
  return Promise.resolve(judgeModels({ ...rest, countryOf: (address) => known.get(address) }));
});

export const listSubjects = defineTask(
  'list-baselines',
  ({ states, parameters }: Pick<Judging, 'states' | 'parameters'>) =>
    Promise.resolve(baselineSubjects(states, parameters)),
);
