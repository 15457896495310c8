import type { SecurityEvent } from '@parapet/core';
import { fieldOf, type Cite, type Inspector } from '../inspector';
import type { ParsedEvent } from '../readers/reader';
import type { ModelId } from './catalogue';
import { DETECTORS } from './detectors/detectors';
import { SamplePool, type Observed } from './sample-pool';
import { masked } from './secrets';
import type { Sighting } from './sighting';
import { readingsOf } from './sightings';

/** Plain data, for `judgeModels`. A model that saw nothing of interest is absent. */
export type ModelObservations = Partial<Record<ModelId, Observed>>;

export class ModelInspector implements Inspector<ModelObservations> {
  private readonly pools: { id: ModelId; pool: SamplePool }[];
  private readonly sightings = new Map<Sighting['type'], number>();

  constructor(
    models: readonly ModelId[],
    private readonly cite: Cite,
  ) {
    this.pools = models.map((id) => ({ id, pool: new SamplePool(DETECTORS[id]) }));
  }

  see(event: ParsedEvent, position: number): void {
    const dataset = String(fieldOf(event, 'event.dataset'));
    let evidence: SecurityEvent | undefined;
    for (const reading of readingsOf(event, dataset)) {
      const sighting = reading(event, dataset);
      if (!sighting || Number.isNaN(sighting.time)) continue;
      this.sightings.set(sighting.type, (this.sightings.get(sighting.type) ?? 0) + 1);
      for (const { id, pool } of this.pools) {
        DETECTORS[id].sample(sighting, (sample) => {
          // A copy, as the event's texts may be slices of a large block of the file.
          if (pool.add(sample))
            sample.evidence = evidence ??= structuredClone(masked(this.cite(event, position)));
        });
      }
    }
  }

  finish(): ModelObservations {
    const all = this.pools.map(({ id, pool }) => {
      const observed = pool.finish();
      const { screens } = DETECTORS[id];
      if (screens) observed.events = this.sightings.get(screens) ?? 0;
      return [id, observed] as const;
    });
    return Object.fromEntries(all.filter(([, { events }]) => events > 0));
  }
}
