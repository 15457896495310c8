import {
  detectorFacts,
  detectorsView,
  PRECISION_MEANING,
  responseActionFacts,
  responseActionsView,
  responsesView,
  suppressionsView,
  switchSentence,
  type RowAction,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  api,
  mayCall,
  type Detector,
  type Endpoint,
  type ResponseAction,
  type Suppression,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { suppressionDetails } from '../../details/triage';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import type { FormSpec } from '../../ui/form-fields';
import { bind, type Binding, type KEYS } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import type { NamedView } from '../../ui/named-view';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useStartAction } from '../../ui/use-row-keys';
import { blockForm, extensionForm, responseForm, suppressionForm } from './forms';

/** The key that opens a form, for those who may send it. */
function useFormKey(
  name: keyof typeof KEYS,
  endpoint: Endpoint,
): (form: () => FormSpec) => Binding[] {
  const { identity, fill } = useShell();
  return (form) => (mayCall(identity, endpoint) ? [bind(name, () => fill(form()))] : []);
}

function DetectorDetails({ item, ...place }: DetailsProps<Detector>): ReactElement {
  const details = { title: item.name, summary: PRECISION_MEANING, fields: detectorFacts(item) };
  return <DetailsPanel title="Detector" details={details} {...place} />;
}

function Detectors({ size }: ScreenProps): ReactElement {
  const keyFor = useFormKey('addResponse', api.responses.create);
  return (
    <ListBrowser
      view={detectorsView}
      keys={({ item }) => (item ? keyFor(() => responseForm(item)) : [])}
      Details={DetectorDetails}
      size={size}
    />
  );
}

function SuppressionDetails({ item, ...place }: DetailsProps<Suppression>): ReactElement {
  const query = { q: `suppressionId:${item.id}`, status: 'suppressed' } as const;
  const { data, error } = useCall(api.alerts.list, { query });
  return (
    <DetailsPanel
      title="Suppression"
      details={data && suppressionDetails(item, data)}
      error={error}
      {...place}
    />
  );
}

function Suppressions({ size }: ScreenProps): ReactElement {
  const adding = useFormKey('add', api.suppressions.create)(suppressionForm);
  const extending = useFormKey('extend', api.suppressions.extend);
  return (
    <ListBrowser
      view={suppressionsView}
      keys={({ item }) => [
        ...adding,
        ...(item?.status === 'active' ? extending(() => extensionForm(item)) : []),
      ]}
      Details={SuppressionDetails}
      size={size}
    />
  );
}

function ActionDetails({ item, ...place }: DetailsProps<ResponseAction>): ReactElement {
  return (
    <DetailsPanel
      title="Action"
      details={{ title: item.reason, fields: responseActionFacts(item) }}
      {...place}
    />
  );
}

function Actions({ size }: ScreenProps): ReactElement {
  const keys = useFormKey('add', api.responseActions.block)(blockForm);
  return <ListBrowser view={responseActionsView} keys={keys} Details={ActionDetails} size={size} />;
}

const SWITCH: RowAction<boolean> = {
  label: 'Switch',
  key: '',
  endpoint: api.responses.configure,
  confirm: (automatic) => `Turn Automatic Threat Response ${automatic ? 'on' : 'off'}?`,
  run: async (client, automatic) =>
    switchSentence(await client.call(api.responses.configure, { body: { automatic } })),
};

function Responses({ size }: ScreenProps): ReactElement {
  const { identity } = useShell();
  const start = useStartAction<boolean>();
  const { data } = useCall(api.responses.settings);
  const keys =
    data && mayCall(identity, SWITCH.endpoint)
      ? [bind('automatic', () => start(SWITCH, !data.automatic))]
      : [];
  return (
    <ListBrowser
      view={responsesView}
      title={data && switchSentence(data)}
      keys={keys}
      size={size}
    />
  );
}

export const DEFENCE_VIEWS: NamedView[] = [
  {
    name: 'detectors',
    about: 'Everything that opens alerts',
    web: '/threats?tab=defense',
    list: detectorsView,
    Screen: Detectors,
  },
  {
    name: 'suppressions',
    about: 'Queries that keep alerts quiet',
    web: '/threats?tab=suppressions',
    list: suppressionsView,
    Screen: Suppressions,
  },
  {
    name: 'responses',
    about: 'Automatic responses',
    web: '/threats?tab=responses',
    webPrefix: 'response-',
    list: responsesView,
    Screen: Responses,
  },
  {
    name: 'actions',
    aliases: ['blocks'],
    about: 'What responses have done',
    web: '/threats?tab=responses',
    list: responseActionsView,
    Screen: Actions,
  },
];
