import type { Explorer, HistoryState } from '@parapet/core';
import type { WalletRow } from './wallet.entity';

export type Plan = Pick<WalletRow, 'history' | 'historyNote' | 'nextReadAt'>;
type Planned = Plan & Pick<WalletRow, 'currency' | 'network' | 'askedOf' | 'historyReadAt'>;

const READABLE = ['btc', 'eth'];

export function explorerOf(
  { currency, network }: Pick<WalletRow, 'currency' | 'network'>,
  explorers: readonly Explorer[],
): Explorer | undefined {
  return explorers.find((one) => one.currency === currency && one.network === network);
}

/** The privacy rule: an explorer is told an address only if it is automatic, or was asked for by name. */
export function mayTell(explorer: Explorer, { askedOf }: Pick<WalletRow, 'askedOf'>): boolean {
  return explorer.automatic || askedOf === explorer.url;
}

/** Whether a wallet's history is to be read, and if not, why. */
export function planFor(wallet: Planned, explorer: Explorer | undefined, now: string): Plan {
  const { currency, network, history, historyNote, historyReadAt, nextReadAt } = wallet;
  const idle = (state: HistoryState, why: string): Plan => ({
    history: state,
    historyNote: historyReadAt ? `${why}. What is shown is from the last reading` : why,
    nextReadAt: null,
  });
  const coin = currency.toUpperCase();
  if (currency === 'xmr')
    return idle(
      'unreadable',
      "Monero's history cannot be read: it hides senders, receivers and amounts",
    );
  if (!READABLE.includes(currency))
    return idle(
      'no-explorer',
      `Only the histories of BTC and ETH can be read, not those of ${coin}`,
    );
  if (!explorer)
    return idle('no-explorer', `No administrator has set an explorer for ${coin} (${network})`);
  if (!mayTell(explorer, wallet))
    return idle(
      'not-asked',
      `Nobody has asked for it. Reading it tells ${explorer.name} this address`,
    );
  return nextReadAt
    ? { history, historyNote, nextReadAt }
    : { history: 'reading', historyNote: null, nextReadAt: now };
}
