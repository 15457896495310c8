import { api } from '@parapet/core';
import { addressDetails } from '../../details/address';
import type { Context } from '../context';
import { CommandError } from '../exit';

export async function analyzeAddress(context: Context, body: { address: string }): Promise<void> {
  const analysis = await context.client.call(api.addresses.analyze, { body });
  // Shown either way: lists hold addresses that are not valid, too.
  context.output.details(analysis, addressDetails(analysis));
  if (!analysis.valid) throw new CommandError(analysis.reason ?? 'The address is not valid');
}
