import { bech32, bech32m } from '@scure/base';
import {
  failedChecksum,
  invalid,
  mixesCase,
  strayCharacter,
  type WalletFormat,
  type WalletIdentity,
} from './format';

const MAX_WITNESS_VERSION = 16;

const CHAINS = new Map<string, Omit<WalletIdentity, 'kind'>>([
  ['bc', { currency: 'btc', network: 'mainnet' }],
  ['tb', { currency: 'btc', network: 'testnet' }],
  ['bcrt', { currency: 'btc', network: 'regtest' }],
  ['ltc', { currency: 'ltc', network: 'mainnet' }],
  ['tltc', { currency: 'ltc', network: 'testnet' }],
  ['rltc', { currency: 'ltc', network: 'regtest' }],
]);

function prefixOf(address: string): string {
  return /^([a-z]+)1/i.exec(address)?.[1]?.toLowerCase() ?? '';
}

function kindOf(version: number, programBytes: number): string | undefined {
  if (version === 0) return { 20: 'p2wpkh', 32: 'p2wsh' }[programBytes];
  if (programBytes < 2 || programBytes > 40) return undefined;
  return version === 1 && programBytes === 32 ? 'p2tr' : `witness-v${version}`;
}

/** BIP 173 and BIP 350. */
export const segwit: WalletFormat = {
  claims: (address) => CHAINS.has(prefixOf(address)),
  check(address) {
    const prefix = prefixOf(address);
    const chain = CHAINS.get(prefix);
    if (mixesCase(address)) return invalid('A Bech32 address may not mix upper and lower case');
    const stray = strayCharacter(address, prefix.length + 1, /[^02-9ac-hj-np-z]/iu, 'Bech32');
    if (stray) return stray;

    const original = bech32.decodeUnsafe(address);
    const decoded = original || bech32m.decodeUnsafe(address);
    if (!decoded || !chain) return failedChecksum('Bech32');
    const [version, ...words] = decoded.words;
    if (version === undefined || version > MAX_WITNESS_VERSION) {
      return invalid(`The witness version must be from 0 to ${MAX_WITNESS_VERSION}`);
    }
    if ((version === 0) !== Boolean(original)) {
      const needed = version === 0 ? 'Bech32' : 'Bech32m';
      return invalid(`Witness version ${version} needs a ${needed} checksum`);
    }
    const program = bech32.fromWordsUnsafe(words);
    if (!program) return invalid('The witness program is wrongly padded');
    const kind = kindOf(version, program.length);
    if (!kind) {
      return invalid(`A version ${version} witness program cannot have length ${program.length}`);
    }
    return { valid: true, ...chain, kind };
  },
};
