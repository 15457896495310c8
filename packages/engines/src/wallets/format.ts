export interface WalletIdentity {
  /** A lower-case ticker. */
  currency: string;
  network: 'mainnet' | 'testnet' | 'stagenet' | 'regtest';
  kind: string;
}

export interface Refusal {
  valid: false;
  reason: string;
}

export type WalletCheck = ({ valid: true } & WalletIdentity) | Refusal;

interface Decoded extends WalletIdentity {
  valid: true;
  /** As lists hold it. */
  normal: string;
  /** A version byte and a hash, from the formats that can spell each other's addresses. */
  payload: Uint8Array | undefined;
}

export type DecodedWallet = Decoded | Refusal;

export function decoded(
  { currency, network, kind }: WalletIdentity,
  normal: string,
  payload?: Uint8Array,
): DecodedWallet {
  return { valid: true, currency, network, kind, normal, payload };
}

/** One way of writing addresses. Claims may overlap: a Base58 address can begin `LTC1`. */
export interface WalletFormat {
  claims(address: string): boolean;
  check(address: string): DecodedWallet;
}

export function invalid(reason: string): Refusal {
  return { valid: false, reason };
}

export function failedChecksum(name: string): Refusal {
  return invalid(`The ${name} checksum fails: a character is probably mistyped, missing or extra`);
}

export function mixesCase(text: string): boolean {
  return text !== text.toLowerCase() && text !== text.toUpperCase();
}

/** Refuses the first character, from an offset on, that the encoding does not use. */
export function strayCharacter(
  address: string,
  from: number,
  stray: RegExp,
  encoding: string,
): Refusal | undefined {
  const match = stray.exec(address.slice(from));
  if (!match) return undefined;
  const position = from + match.index + 1;
  return invalid(`Character ${position}, "${match[0]}", is not used in ${encoding}`);
}

export const NOT_BASE58 = /[^1-9A-HJ-NP-Za-km-z]/u;
