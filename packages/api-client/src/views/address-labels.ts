import { api, type AddressLabel, type LabelKind } from '@parapet/core';
import { vetAddressQuery } from '../address-input';
import { ago, observable, text } from './cell';
import { defineView, type RowAction } from './view';

export const LABEL_KIND_NAMES: Record<LabelKind, string> = {
  exchange: 'Exchange',
  mixer: 'Mixer',
  ransomware: 'Ransomware',
  own: 'Our own',
  other: 'Other',
};

export const labelledSentence = ({ name, kind }: AddressLabel): string =>
  `Labelled it ${name} (${LABEL_KIND_NAMES[kind].toLowerCase()})`;

export const removeLabel: RowAction<AddressLabel> = {
  label: 'Remove',
  key: 'd',
  endpoint: api.addressLabels.remove,
  confirm: ({ name, address }) => `Remove the label ${name} from ${address}?`,
  async run(client, { id, name }) {
    await client.call(api.addressLabels.remove, { params: { id } });
    return `Removed the label ${name}`;
  },
};

export const addressLabelsView = defineView({
  title: 'Labels',
  endpoint: api.addressLabels.list,
  id: (label) => label.id,
  empty: {
    title: 'No labelled addresses',
    hint: 'Name the exchanges, mixers and ransomware addresses that you know. Screening and tracing use them.',
    command: 'parapet address label add ADDRESS exchange NAME',
  },
  vet: vetAddressQuery,
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name', narrowest: 16 },
    { title: 'Kind', cell: ({ kind }) => text(LABEL_KIND_NAMES[kind]), sort: 'kind' },
    { title: 'Address', cell: ({ address }) => observable(address), priority: 'main' },
    { title: 'Added by', cell: ({ addedBy }) => text(addedBy), priority: 'low' },
    { title: 'Added', cell: ({ addedAt }) => ago(addedAt), sort: 'addedAt', priority: 'low' },
  ],
  actions: [removeLabel],
});
