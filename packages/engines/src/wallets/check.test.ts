import { describe, expect, it } from 'vitest';
import { checkWallet } from './check';

const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const LEGACY = '1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa';
const ETHEREUM = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';

const ADDRESSES = [
  [LEGACY, 'btc', 'mainnet', 'p2pkh'],
  [SEGWIT, 'btc', 'mainnet', 'p2wpkh'],
  ['bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0', 'btc', 'mainnet', 'p2tr'],
  ['tb1qrp33g0q5c5txsp9arysrx4k6zdkfs4nce4xj0gdcccefvpysxf3q0sl5k7', 'btc', 'testnet', 'p2wsh'],
  [ETHEREUM, 'eth', 'mainnet', 'account'],
  ['TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2HC', 'trx', 'mainnet', 'account'],
  ['bitcoincash:qpm2qsznhks23z7629mms6s4cwef74vcwvy22gdx6a', 'bch', 'mainnet', 'p2pkh'],
  ['bchtest:pr6m7j9njldwwzlg9v7v53unlr4jkmx6eyvwc0uz5t', 'bch', 'testnet', 'p2sh'],
  ['DH5yaieqoZN36fDVciNyRueRGvGLR3mr7L', 'doge', 'mainnet', 'p2pkh'],
];

describe('checking a wallet address', () => {
  it.each(ADDRESSES)('knows %s as %s on %s', (address, currency, network, kind) => {
    expect(checkWallet(address)).toEqual({ valid: true, currency, network, kind });
  });

  it.each(ADDRESSES)('names a typo in %s as a failed checksum', (address) => {
    const typo = `${address.slice(0, 20)}${address[20] === '7' ? '8' : '7'}${address.slice(21)}`;
    expect(checkWallet(typo)).toEqual({
      valid: false,
      reason: expect.stringContaining('checksum fails'),
    });
  });

  it('lets letter case matter only where the format says so', () => {
    expect(checkWallet(SEGWIT.toUpperCase()).valid).toBe(true);
    expect(checkWallet(SEGWIT.replace('w', 'W')).valid).toBe(false);
    expect(checkWallet(ETHEREUM.toLowerCase()).valid).toBe(true);
    expect(checkWallet(ETHEREUM.toUpperCase()).valid).toBe(true);
    expect(checkWallet(ETHEREUM.replace('aA', 'AA')).valid).toBe(false);
    expect(checkWallet(LEGACY.replace('z', 'Z')).valid).toBe(false);
  });

  it.each([
    [LEGACY.replace('5', '0'), 'Character 9, "0", is not used in Base58'],
    [ETHEREUM.slice(0, -1), 'this has 39'],
    ['bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kemeawh', 'needs a Bech32 checksum'],
    ['hello', 'not an address of Bitcoin'],
  ])('says what is wrong with %s', (address, reason) => {
    expect(checkWallet(address)).toEqual({ valid: false, reason: expect.stringContaining(reason) });
  });
});
