import type { HistoryState } from '@parapet/core';
import type { ChainReader } from '../explorers/chain-reader';
import type { WalletRow } from './wallet.entity';

type Explorer = ChainReader['explorer'];
export type Chain = Pick<WalletRow, 'currency' | 'network'>;
export type ExplorerOf = (wallet: Chain) => Explorer | null;

type Plan = Pick<WalletRow, 'history' | 'historyNote' | 'nextReadAt'>;
type Planned = Plan & Chain & Pick<WalletRow, 'askedOf' | 'historyReadAt'>;

const READABLE = ['btc', 'eth'];

/** The privacy rule: an explorer is told an address only if it is automatic, or was asked for by name. */
export function mayTell(explorer: Explorer, { askedOf }: Pick<WalletRow, 'askedOf'>): boolean {
  return explorer.automatic || askedOf === explorer.name;
}

/** Whether a wallet's history is to be read, and if not, why. */
export function planFor(wallet: Planned, explorer: Explorer | null, now: string): Plan {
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
