import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { formatCount, groupBy } from '@parapet/core';
import {
  machineOf,
  memoryEvents,
  readVolatility,
  type EventFields,
  type Machine,
  type ParsedEvent,
  type VolatilityOutput,
} from '@parapet/engines';
import {
  startInspections,
  type ByInspection,
  type InspectionPlan,
} from '../../../platform/event-store/inspection';
import { stageEvents } from '../../../platform/event-store/stage-events';
import { defineTask } from '../../../platform/workers/task';

const MAX_SHOWN = 5000;

interface StoredOutput {
  path: string;
  name: string;
}

/** All of Volatility's output for one dump. */
export interface StoredOutputs {
  files: StoredOutput[];
  at: Date;
  fields: EventFields;
}

export type OutputFacts = Pick<VolatilityOutput, 'plugin' | 'records' | 'skipped' | 'warnings'>;

const read = ({ path, name }: StoredOutput): Promise<VolatilityOutput> =>
  readVolatility(createReadStream(path), name);

async function readAll({ files, at, fields }: StoredOutputs): Promise<{
  outputs: VolatilityOutput[];
  datasets: Map<string, ParsedEvent[]>;
}> {
  const outputs: VolatilityOutput[] = [];
  for (const file of files) outputs.push(await read(file));
  const events = memoryEvents(outputs, { at, fields });
  return { outputs, datasets: groupBy(events, (one) => String(one.fields['event.dataset'])) };
}

/** An analysis is sent whole, so its lists have a limit. A flagged process is always among them. */
function abridged(machine: Machine): Machine {
  const { processes, networkConnections, registryKeys, steps } = machine;
  if ([processes, networkConnections, registryKeys].every(({ length }) => length <= MAX_SHOWN))
    return machine;
  const detail = `Only ${formatCount(MAX_SHOWN)} of each kind are shown. All were judged`;
  return {
    ...machine,
    processes: processes.filter(({ reasons }, at) => at < MAX_SHOWN || reasons.length > 0),
    networkConnections: networkConnections.slice(0, MAX_SHOWN),
    registryKeys: registryKeys.slice(0, MAX_SHOWN),
    steps: [...steps, { name: 'Long lists', outcome: 'finished', detail }],
  };
}

function digestOf(events: readonly ParsedEvent[]): string {
  const hash = createHash('sha256');
  for (const original of events.map((event) => event.original).sort()) hash.update(original);
  return hash.digest('base64url');
}

export const identifyOutput = defineTask(
  'identify-volatility-output',
  async (file: StoredOutput): Promise<OutputFacts> => {
    const { plugin, records, skipped, warnings } = await read(file);
    return { plugin, records, skipped, warnings };
  },
);

/** With a digest of the events of each dataset, which tells whether they are stored already. */
export const joinOutputs = defineTask('join-volatility-outputs', async (stored: StoredOutputs) => {
  const { outputs, datasets } = await readAll(stored);
  const digests = new Map([...datasets].map(([dataset, events]) => [dataset, digestOf(events)]));
  return { machine: abridged(machineOf(outputs)), digests };
});

export const stageMemoryEvents = defineTask<
  StoredOutputs & { dataset: string; folder: string; plan: InspectionPlan },
  { inspected: ByInspection },
  string
>('stage-memory-events', async ({ dataset, folder, plan, ...stored }, handOver) => {
  const { datasets } = await readAll(stored);
  const inspector = await startInspections(plan);
  await stageEvents([datasets.get(dataset) ?? []], folder, handOver, { inspector });
  return { inspected: inspector.finish() };
});
