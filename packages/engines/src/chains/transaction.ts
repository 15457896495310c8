import { normalWallet } from '../wallets/shape';

/** An amount in the smallest unit. A script that is no address, such as OP_RETURN, has null. */
export interface Coin {
  address: string | null;
  units: bigint;
}

export interface Transfer {
  from: string;
  to: string;
  units: bigint;
}

interface Common {
  hash: string;
  /** Null while unconfirmed. `time` is ISO 8601. */
  block: { height: number; time: string } | null;
}

/** As Bitcoin's: it spends earlier outputs whole. Newly mined coins have no inputs. */
export interface OutputTransaction extends Common {
  model: 'outputs';
  inputs: Coin[];
  outputs: Coin[];
}

/** As Ethereum's. `transfers` holds the one that was signed, and those that contracts made. */
export interface AccountTransaction extends Common {
  model: 'accounts';
  /** Null when only its contracts' transfers were read. */
  sender: string | null;
  /** Null until it is known. */
  fee: bigint | null;
  failed: boolean;
  transfers: Transfer[];
}

/** Its addresses are spelled as by `chainSpelling`. */
export type ChainTransaction = OutputTransaction | AccountTransaction;

/** Hex and Bech32 in lower case, so that equal addresses are equal strings. */
export function chainSpelling(address: string): string {
  return normalWallet(address) ?? address;
}

export function totalUnits(amounts: readonly { units: bigint }[]): bigint {
  return amounts.reduce((sum, { units }) => sum + units, 0n);
}

export function largestFirst(a: { units: bigint }, b: { units: bigint }): number {
  return Number(b.units - a.units);
}

/** `units` times `part` over `whole`, rounded down. */
export function proRata(units: bigint, part: bigint, whole: bigint): bigint {
  return whole === 0n ? 0n : (units * part) / whole;
}
