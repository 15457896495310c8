import { findWalletSecret } from '@parapet/core/wallet-secrets';
import { Refusal } from '../../../platform/http/refusal';

/** Refuses a request that holds a private key or a seed phrase in any field, without repeating it. */
export function refuseSecrets(fields: Record<string, string | string[] | null | undefined>): void {
  for (const [field, value] of Object.entries(fields)) {
    // A phrase can arrive as a list of its words.
    const texts = Array.isArray(value) ? [...value, value.join(' ')] : [value ?? ''];
    for (const text of texts) {
      const secret = findWalletSecret(text);
      if (secret) throw Refusal.invalid({ [field]: [secret.message] });
    }
  }
}
