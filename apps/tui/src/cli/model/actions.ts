import { setTimeout as pause } from 'node:timers/promises';
import {
  baselinesView,
  changeModel,
  modelBadge,
  modelsSentence,
  modelsView,
  NO_BASELINE,
  type Subject,
} from '@parapet/api-client';
import { api, pluralise } from '@parapet/core';
import { baselineDetails, modelDetails, patternDetails } from '../../details/model';
import type { Context } from '../context';
import type { Action } from '../definition';
import { CommandError, EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';

const ASK_EVERY_MS = 300;

type Chosen = { id: string };

export const listModels = listing(modelsView);
export const listBaselines = listing(baselinesView, baselinesView.columns);

export async function showModel({ client, output }: Context, { id }: Chosen): Promise<void> {
  const model = await client.call(api.models.get, { params: { id } });
  output.details(model, modelDetails(model));
}

function readSetting(setting: string): [string, number | null] {
  const [, name, value] = /^([^=]+)=(-?\d+(?:\.\d+)?|default)$/.exec(setting) ?? [];
  if (!name) throw new CommandError(`"${setting}" must be NAME=NUMBER or NAME=default`);
  return [name, value === 'default' ? null : Number(value)];
}

export async function tuneModel(
  { client, output }: Context,
  { id, settings = [], reset }: Chosen & { settings?: string[]; reset?: boolean },
): Promise<void> {
  if (settings.length === 0 && !reset) throw new CommandError('Give NAME=NUMBER, or --reset');
  const parameters = Object.fromEntries(settings.map(readSetting));
  const model = await changeModel(client, id, { reset, parameters });
  output.details(model, modelDetails(model));
  output.note(`It applies to new events. For the stored ones: parapet model retrain ${id}`);
}

export async function retrainModel(
  { client, output }: Context,
  { id, wait }: Chosen & { wait: boolean },
): Promise<ExitStatus | void> {
  let model = await client.call(api.models.retrain, { params: { id } });
  if (!wait) return output.result(model, `Retraining: ${model.name}`);
  while (model.retraining) {
    output.progress(modelBadge(model).label);
    await pause(ASK_EVERY_MS);
    model = await client.call(api.models.get, { params: { id } });
  }
  const { name, events, retrainingError } = model;
  output.result(
    model,
    retrainingError
      ? `Retraining ${name} failed: ${retrainingError}`
      : `Retrained ${name} on ${pluralise(events, 'event')}`,
  );
  return retrainingError ? EXIT.failed : undefined;
}

export function switchTo(enabled: boolean): Action<{ id?: string; all?: boolean }> {
  return async ({ client, output }, { id, all = false }) => {
    if (all === (id !== undefined)) throw new CommandError("Give either a model's id or --all");
    if (id === undefined) {
      const settings = await client.call(api.models.configure, { body: { enabled } });
      output.result(settings, modelsSentence(settings));
      return;
    }
    const model = await changeModel(client, id, { enabled });
    output.result(model, `Turned ${enabled ? 'on' : 'off'}: ${model.name}`);
    if (enabled && model.status === 'off')
      output.warn(`${model.note} To turn it on: parapet model enable --all`);
  };
}

export async function showSwitch({ client, output }: Context): Promise<void> {
  const settings = await client.call(api.models.settings);
  output.result(settings, modelsSentence(settings));
}

export async function showPatterns({ client, output }: Context): Promise<void> {
  const found = await client.call(api.models.patterns);
  output.details(found, patternDetails(found));
}

export async function showBaseline({ client, output }: Context, subject: Subject): Promise<void> {
  const { kind, name } = subject;
  const { baseline } = await client.call(api.baselines.get, { query: { kind, name } });
  if (!baseline)
    throw new CommandError(`The ${kind} "${name}" has no baseline. ${NO_BASELINE.hint}`);
  output.details(baseline, baselineDetails(baseline));
}
