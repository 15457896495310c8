import { api } from '@parapet/core';
import { addressDetails } from '../../details/address';
import type { Context } from '../context';
import { CommandError } from '../exit';

export async function analyzeAddress(context: Context, body: { address: string }): Promise<void> {
  const analysis = await context.client.call(api.addresses.analyze, { body });
  if (!analysis.valid) {
    context.output.result(analysis);
    throw new CommandError(`Not a valid address. ${analysis.reason ?? ''}`);
  }
  context.output.details(analysis, addressDetails(analysis));
}
