import {
  analyzeText,
  foundSentence,
  labelledSentence,
  refuseWalletSecrets,
  trackingSentence,
  type TextAnalysis,
} from '@parapet/api-client';
import {
  api,
  LABEL_KINDS,
  TRACE_DEFAULTS,
  type CryptoWallet,
  type FundsTrace,
  type NewAddressLabel,
} from '@parapet/core';
import {
  choiceField,
  listField,
  longField,
  numberField,
  textField,
  type FormSpec,
} from '../../ui/form-fields';

export const analyzeForm = (onAnswer: (answer: TextAnalysis) => void): FormSpec => ({
  title: 'Analyze an address',
  endpoint: api.cryptoWallets.list,
  initial: {},
  fields: () => [longField('address', 'Address', 'or any text that holds some')],
  async save(client, { address = '' }) {
    const answer = await analyzeText(client, address as string);
    const [first] = answer.analyses;
    if (!first) throw new Error(foundSentence([]));
    onAnswer(answer);
    return answer.isNote ? 'Screened, and not tracked' : trackingSentence(first);
  },
});

export function labelForm(address = ''): FormSpec {
  const initial = { name: '', kind: LABEL_KINDS[0], address };
  return {
    title: 'Label an address',
    endpoint: api.addressLabels.set,
    initial,
    fields: () => [
      textField('name', 'Name', 'of the exchange, mixer or family'),
      choiceField('kind', 'Kind', LABEL_KINDS),
      textField('address', 'Address'),
    ],
    async save(client, changes) {
      await refuseWalletSecrets(changes);
      const body: NewAddressLabel = { ...initial, ...changes };
      return labelledSentence(await client.call(api.addressLabels.set, { body }));
    },
  };
}

export const walletForm = ({ id, ownTags, note }: CryptoWallet): FormSpec => ({
  title: 'Edit the wallet',
  endpoint: api.cryptoWallets.update,
  initial: { ownTags, note },
  fields: () => [listField('ownTags', 'Tags', 'with commas between'), textField('note', 'Note')],
  async save(client, body) {
    await refuseWalletSecrets(body);
    await client.call(api.cryptoWallets.update, { params: { id }, body });
    return 'Saved';
  },
});

export function traceForm(
  { address, explorer }: CryptoWallet,
  onAnswer: (trace: FundsTrace) => void,
): FormSpec {
  return {
    title: `Follow funds: ${explorer?.name} is told each address on the way`,
    endpoint: api.traces.run,
    initial: TRACE_DEFAULTS,
    fields: () => [numberField('hops', 'Hops'), numberField('requests', 'Requests, at most')],
    async save(client, changes) {
      const trace = await client.call(api.traces.run, { body: { address, ...changes } });
      onAnswer(trace);
      return trace.complete ? 'Followed' : 'Some funds were not followed';
    },
  };
}
