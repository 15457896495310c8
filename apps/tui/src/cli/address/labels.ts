import {
  addressLabelsView,
  labelledSentence,
  refuseWalletSecrets,
  removeLabel,
} from '@parapet/api-client';
import { api, type NewAddressLabel } from '@parapet/core';
import type { Context } from '../context';
import { listing } from '../listing';
import { findByAddress } from '../wallet/by-address';

export const listLabels = listing(addressLabelsView, addressLabelsView.columns);

export async function addLabel({ client, output }: Context, body: NewAddressLabel): Promise<void> {
  await refuseWalletSecrets(body);
  const label = await client.call(api.addressLabels.set, { body });
  output.done(labelledSentence(label));
  output.table(addressLabelsView.columns, [label], label);
}

export async function dropLabel(context: Context, { address }: { address: string }): Promise<void> {
  const label = await findByAddress(context, api.addressLabels.list, 'address label', address);
  await context.perform(removeLabel, label);
}
