import {
  baselinesView,
  changeModel,
  modelsSentence,
  modelsView,
  parameterRange,
  type RowAction,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  api,
  mayCall,
  type BaselineSummary,
  type DetectionModel,
  type ModelChange,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { baselineDetails, modelDetails } from '../../details/model';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { numberField, type FormSpec } from '../../ui/form-fields';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import { browse, type NamedView } from '../../ui/named-view';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useRowKeys, useStartAction } from '../../ui/use-row-keys';

function tuningForm({ id, name, parameters }: DetectionModel): FormSpec {
  return {
    title: `Tune: ${name}`,
    endpoint: api.models.update,
    initial: Object.fromEntries(parameters.map((one) => [one.name, one.value])),
    fields: () => parameters.map((one) => numberField(one.name, one.label, parameterRange(one))),
    async save(client, changes) {
      await changeModel(client, id, { parameters: changes as ModelChange['parameters'] });
      return `Tuned: ${name}`;
    },
  };
}

const SWITCH: RowAction<boolean> = {
  label: 'Switch',
  key: '',
  endpoint: api.models.configure,
  confirm: (enabled) => `Turn AI Threat Detection ${enabled ? 'on' : 'off'}?`,
  run: async (client, enabled) =>
    modelsSentence(await client.call(api.models.configure, { body: { enabled } })),
};

function useTuningKeys(): (model: DetectionModel | undefined) => Binding[] {
  const { identity, fill } = useShell();
  const mayTune = mayCall(identity, api.models.update);
  return (model) =>
    model && mayTune ? [{ ...bind('edit', () => fill(tuningForm(model))), label: 'Tune' }] : [];
}

function ModelDetails({ item, ...place }: DetailsProps<DetectionModel>): ReactElement {
  const { data: model = item, error } = useCall(api.models.get, { params: { id: item.id } });
  const keys = [...useTuningKeys()(model), ...useRowKeys(modelsView, model)];
  return (
    <DetailsPanel
      title="Model"
      details={modelDetails(model)}
      error={error}
      keys={keys}
      {...place}
    />
  );
}

function Models({ size }: ScreenProps): ReactElement {
  const { identity } = useShell();
  const start = useStartAction<boolean>();
  const { data } = useCall(api.models.settings);
  const switching =
    data && mayCall(identity, SWITCH.endpoint)
      ? [{ ...bind('automatic', () => start(SWITCH, !data.enabled)), label: 'All on or off' }]
      : [];
  const tuningKeys = useTuningKeys();
  return (
    <ListBrowser
      view={modelsView}
      title={data && modelsSentence(data)}
      keys={({ item }) => [...tuningKeys(item), ...switching]}
      Details={ModelDetails}
      size={size}
    />
  );
}

function BaselineDetails({ item, ...place }: DetailsProps<BaselineSummary>): ReactElement {
  const { kind, name } = item;
  const { data, error } = useCall(api.baselines.get, { query: { kind, name } });
  const gone = { title: name, summary: 'Its baseline has been forgotten.', fields: {} };
  const details = data && (data.baseline ? baselineDetails(data.baseline) : gone);
  return <DetailsPanel title="Baseline" details={details} error={error} {...place} />;
}

export const MODEL_VIEWS: NamedView[] = [
  {
    name: 'models',
    aliases: ['ai'],
    about: 'Models of behaviour',
    web: '/ai-threat-detection?tab=models',
    list: modelsView,
    Screen: Models,
  },
  {
    name: 'baselines',
    about: 'What is usual for a host or user',
    web: '/ai-threat-detection?tab=behaviour',
    ...browse(baselinesView, BaselineDetails),
  },
];
