import { bech32, bech32m } from '@scure/base';
import {
  decoded,
  failedChecksum,
  invalid,
  mixesCase,
  strayCharacter,
  type Refusal,
  type WalletFormat,
  type WalletIdentity,
} from './format';

const MAX_WITNESS_VERSION = 16;
const NO_VERSION = invalid(`The witness version must be from 0 to ${MAX_WITNESS_VERSION}`);

const CHAINS = new Map<string, Omit<WalletIdentity, 'kind'>>([
  ['bc', { currency: 'btc', network: 'mainnet' }],
  ['tb', { currency: 'btc', network: 'testnet' }],
  ['bcrt', { currency: 'btc', network: 'regtest' }],
  ['ltc', { currency: 'ltc', network: 'mainnet' }],
  ['tltc', { currency: 'ltc', network: 'testnet' }],
  ['rltc', { currency: 'ltc', network: 'regtest' }],
]);

const PREFIX = new RegExp(`^(?:${[...CHAINS.keys()].join('|')})1`, 'i');
const VERSION_0_KINDS = new Map([
  [20, 'p2wpkh'],
  [32, 'p2wsh'],
]);

function kindOf(version: number, programBytes: number): string | undefined {
  if (version === 0) return VERSION_0_KINDS.get(programBytes);
  if (programBytes < 2 || programBytes > 40) return undefined;
  return version === 1 && programBytes === 32 ? 'p2tr' : `witness-v${version}`;
}

function whyUndecodable(address: string, dataStart: number, isVersion0: boolean): Refusal {
  if (mixesCase(address)) return invalid('A Bech32 address may not mix upper and lower case');
  const stray = strayCharacter(address, dataStart, /[^02-9ac-hj-np-z]/iu, 'Bech32');
  if (stray) return stray;
  const misspelt = (isVersion0 ? bech32m : bech32).decodeUnsafe(address);
  if (!misspelt) return failedChecksum('Bech32');
  const [version] = misspelt.words;
  if (version === undefined) return NO_VERSION;
  return invalid(
    `Witness version ${version} needs a ${isVersion0 ? 'Bech32' : 'Bech32m'} checksum`,
  );
}

/** BIP 173 and BIP 350. */
export const segwit: WalletFormat = {
  claims: (address) => PREFIX.test(address),
  check(address) {
    const dataStart = address.indexOf('1') + 1;
    const isVersion0 = address[dataStart] === 'q' || address[dataStart] === 'Q';
    const parts = (isVersion0 ? bech32 : bech32m).decodeUnsafe(address);
    const chain = parts && CHAINS.get(parts.prefix);
    if (!parts || !chain) return whyUndecodable(address, dataStart, isVersion0);
    const version = parts.words[0];
    if (version === undefined || version > MAX_WITNESS_VERSION) return NO_VERSION;
    const program = bech32.fromWordsUnsafe(parts.words.slice(1));
    if (!program) return invalid('The witness program is wrongly padded');
    const kind = kindOf(version, program.length);
    if (!kind) {
      return invalid(`A version ${version} witness program cannot have length ${program.length}`);
    }
    const { currency, network } = chain;
    return decoded({ currency, network, kind }, address.toLowerCase());
  },
};
