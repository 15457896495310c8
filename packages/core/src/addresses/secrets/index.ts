import { holdsPrivateKey, isHexKey } from './private-key';
import { holdsSeedPhrase } from './seed-phrase';

export { isHexKey };

export interface WalletSecret {
  kind: 'private-key' | 'seed-phrase';
  /** The refusal. It repeats nothing of the text. */
  message: string;
}

const ADVICE = 'Whoever has it can spend the funds, so it was refused. Give the address alone';

/** Whether an address, or a note, holds something that must never be sent, stored or logged. */
export function findWalletSecret(text: string): WalletSecret | undefined {
  const visible = text.replace(/\p{Cf}/gu, '');
  if (isHexKey(visible)) {
    const message = `This is a private key or a transaction's hash, not an address. A key can spend the funds, so it was refused`;
    return { kind: 'private-key', message };
  }
  if (holdsPrivateKey(visible))
    return { kind: 'private-key', message: `This holds a private key. ${ADVICE}` };
  if (holdsSeedPhrase(visible))
    return { kind: 'seed-phrase', message: `This holds a seed phrase. ${ADVICE}` };
  return undefined;
}
