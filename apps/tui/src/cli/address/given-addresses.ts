import { MAX_ADDRESS_LENGTH } from '@parapet/core';
import { findWalletSecret, type WalletSecret } from '@parapet/core/wallet-secrets';
import {
  checkWallet,
  DamagedFile,
  findWallets,
  scanForWallets,
  wholeText,
  type WalletListings,
} from '@parapet/engines';
import { CommandError } from '../exit';

const MAX_PIPED_BYTES = 50_000_000;
const SHORTEST_KEY = 49;
const HEADER = /^"?[a-z_]{1,20}"?$/i;
const ONE_VALUE = new RegExp(String.raw`^[^\s,;|\p{Cc}]{1,${MAX_ADDRESS_LENGTH}}$`, 'u');

export interface GivenAddresses {
  addresses: string[];
  /** Why lines were left out. */
  refusals: string[];
  /** They were picked out of prose, so one that is not valid may never have been an address. */
  isNote: boolean;
}

/** OFAC lists a hash that looks like a key. What a list has published is no secret. */
function secretIn(text: string, published: WalletListings): WalletSecret | undefined {
  const secret = findWalletSecret(text);
  return secret && !published.has(text.trim().toLowerCase()) ? secret : undefined;
}

function refuseSecret(text: string, published: WalletListings): void {
  const secret = secretIn(text, published);
  if (secret) throw new CommandError(secret.message);
}

/** A seed phrase without quotes is many arguments, of which none is a secret alone. */
export function typedAddresses(typed: string[], published: WalletListings): string[] {
  for (const text of [typed.join(' '), ...typed]) refuseSecret(text, published);
  return typed;
}

function addressesIn(text: string, published: WalletListings): GivenAddresses {
  const lines = text.split('\n').map((line) => line.trim());
  const refusals: string[] = [];
  const filled = lines.filter((line, index) => {
    if (line === '' || line.startsWith('#')) return false;
    const secret = line.length >= SHORTEST_KEY && secretIn(line, published);
    if (secret) refusals.push(`Line ${index + 1}: ${secret.message}`);
    return !secret;
  });
  // An address that is wrapped has one word a line too.
  const isList =
    filled.every((line) => ONE_VALUE.test(line)) &&
    (filled.some((line) => checkWallet(line).valid) || findWallets(text).length === 0);
  if (isList) {
    const hasHeader = filled.length > 1 && HEADER.test(filled[0] ?? '');
    return { addresses: filled.slice(Number(hasHeader)), refusals, isNote: false };
  }
  const { valid, mistyped } = scanForWallets(text);
  return { addresses: [...valid, ...mistyped], refusals: [], isNote: true };
}

/** One a line, or wherever they stand in a note or a table. The rest of the text stays here. */
export async function pipedAddresses(published: WalletListings): Promise<GivenAddresses> {
  if (process.stdin.isTTY) throw new CommandError('Give an address, or pipe a list or a note in');
  const text = await wholeText(process.stdin, MAX_PIPED_BYTES).catch((error: unknown) => {
    throw error instanceof DamagedFile
      ? new CommandError(`Standard input: ${error.message}`)
      : error;
  });
  refuseSecret(text, published);
  return addressesIn(text, published);
}
