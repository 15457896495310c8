import { api, MAX_ADDRESS_LENGTH, RISK_LEVELS, type TrackedAnalysis } from '@parapet/core';
import type { ApiClient } from './client';
import { WalletSecretError } from './errors';

/** Call it before sending what was typed where an address belongs. Its word lists load on demand. */
export async function refuseWalletSecrets(typed: object): Promise<void> {
  const { findWalletSecret } = await import('@parapet/core/wallet-secrets');
  for (const value of Object.values(typed).flat()) {
    const secret = typeof value === 'string' && findWalletSecret(value);
    if (secret) throw new WalletSecretError(`${secret.message}. Nothing was sent.`);
  }
}

export const vetAddressQuery = (typed: string): Promise<void> => refuseWalletSecrets({ typed });

/** Where transactions are listed, 64 hexadecimal digits are a hash to look for. */
export async function vetTransactionQuery(typed: string): Promise<void> {
  const { isHexKey } = await import('@parapet/core/wallet-secrets');
  if (!isHexKey(typed)) await vetAddressQuery(typed);
}

export interface TextAnalysis {
  /** The gravest first. */
  analyses: TrackedAnalysis[];
  /** The addresses were found in a text, and none was tracked. */
  isNote: boolean;
}

/** One word is an address, to be tracked. Anything longer is a note, in which to find some. */
export async function analyzeText(client: ApiClient, typed: string): Promise<TextAnalysis> {
  const text = typed.trim();
  await refuseWalletSecrets({ text });
  if (!/\s/.test(text) && text.length <= MAX_ADDRESS_LENGTH) {
    const analysis = await client.call(api.addresses.analyze, { body: { address: text } });
    return { analyses: [analysis], isNote: false };
  }
  const found = await client.call(api.addresses.find, { body: { text } });
  const analyses = found
    .map((analysis) => ({ ...analysis, walletId: null }))
    .sort((a, b) => RISK_LEVELS.indexOf(b.riskLevel) - RISK_LEVELS.indexOf(a.riskLevel));
  return { analyses, isNote: true };
}

export function trackingSentence({ valid, walletId }: TrackedAnalysis): string {
  if (walletId) return 'Its wallet is tracked';
  return valid ? 'Not tracked: that takes an analyst, in one organisation' : 'Not a valid address';
}
