import { describe, expect, it } from 'vitest';
import { listingKeys, walletKey } from './given-address';
import { addListing, listingFinding, screenAddress } from './screen';

const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const ETHEREUM = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
const TOKEN = '0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359';
// One address, as CashAddr's specification spells it both ways.
const [LEGACY, CASH] = [
  '1BpEi6DfDAUFd7GtittLSdBeYJvcoaVggu',
  'qpm2qsznhks23z7629mms6s4cwef74vcwvy22gdx6a',
];
const LOADED = '2026-03-10T00:00:00.000Z';
const SDN = { name: 'SDN', sanctions: true, ransomware: false };

const sanction = listingFinding('SDN', LOADED, { tags: ['sanctions'], group: 'KITE' });
function listed(address, ...findings) {
  const listings = new Map();
  for (const finding of findings) addListing(listings, walletKey(address), finding);
  return listings;
}
const alone = (input) => screenAddress(input, new Map(), []);

describe('screening an address', () => {
  it('is unknown with no list, low on none of them, and says what it did not meet', () => {
    expect(alone(SEGWIT)).toMatchObject({ riskLevel: 'unknown', checked: [] });
    expect(screenAddress(SEGWIT, new Map(), [SDN])).toMatchObject({
      riskLevel: 'low',
      checked: ['SDN'],
      unchecked: [expect.stringMatching(/^Ransomware/), expect.stringMatching(/^Transactions/)],
    });
    expect(screenAddress(`${SEGWIT}q`, new Map(), [SDN]).riskLevel).toBe('unknown');
  });

  it('puts the gravest finding first, each with its list and date', () => {
    const lastSeen = '2026-01-01T00:00:00.000Z';
    const ransom = listingFinding('Tracker', LOADED, { tags: ['ransomware'], lastSeen });
    const listings = listed(SEGWIT, ransom, sanction);
    expect(screenAddress(`BITCOIN:${SEGWIT.toUpperCase()}`, listings, [SDN])).toMatchObject({
      riskLevel: 'critical',
      findings: [
        { kind: 'sanctions', list: 'SDN', subject: 'KITE', listedAt: LOADED },
        { kind: 'ransomware', list: 'Tracker', riskLevel: 'high', listedAt: lastSeen },
      ],
    });
  });

  it('stays unknown when all that it met is a harmless label', () => {
    const label = { ...sanction, kind: 'label', riskLevel: 'low' };
    expect(screenAddress(SEGWIT, listed(SEGWIT, label), []).riskLevel).toBe('unknown');
  });

  it.each([
    [LEGACY, CASH],
    [`bitcoincash:${CASH}`, LEGACY],
    ['3CWFddi6m4ndiGyKqzYvsFYagqDLPVMTzC', 'ppm2qsznhks23z7629mms6s4cwef74vcwvn0h829pq'],
  ])('finds %s on a list that spells it %s', (given, spelling) => {
    expect(listingKeys(given)).toEqual([walletKey(given), spelling]);
    expect(screenAddress(given, listed(spelling, sanction), [SDN]).riskLevel).toBe('critical');
  });
});

describe('a payment URI', () => {
  it.each([
    [`bitcoin:${SEGWIT}?label=A%20b&amount=0.50`, SEGWIT, 'btc', 'mainnet', '0.5'],
    [`<bitcoin[:]${SEGWIT}?amount=1,5>`, SEGWIT, 'btc', 'mainnet', null],
    [`bitcoin:${SEGWIT}?amount=0.000000001`, SEGWIT, 'btc', 'mainnet', null],
    [`bitcoincash:${CASH}?amount=2`, `bitcoincash:${CASH}`, 'bch', 'mainnet', '2'],
    [`bitcoincash:${LEGACY}`, LEGACY, 'bch', 'mainnet', null],
    [`ethereum:pay-${ETHEREUM}@1?value=2.014e18`, ETHEREUM, 'eth', 'mainnet', '2.014'],
    [`ethereum:${ETHEREUM}@11155111?value=1`, ETHEREUM, 'eth', 'testnet', '0.000000000000000001'],
    [`ethereum:${TOKEN}@137/transfer?address=${ETHEREUM}`, ETHEREUM, 'eth', 'chain-137', null],
  ])('gives who is paid by %s', (uri, address, currency, network, requestedAmount) => {
    expect(alone(uri)).toMatchObject({ valid: true, address, currency, network, requestedAmount });
  });

  it("is not valid with another coin's address", () => {
    expect(alone(`litecoin:${SEGWIT}`).reason).toBe(
      'The URI asks for LTC, but its address is one of BTC',
    );
  });
});
