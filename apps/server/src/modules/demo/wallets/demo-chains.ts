import { DAY } from '@parapet/core';
import { MadeChain } from '@parapet/engines';
import { VILLAINS } from '../logs/cast';

/** Made from phrases and digits, not from keys, so nobody owns them. */
export const ADDRESSES = {
  treasury: 'bc1qpus2nnc4vqee5ynw369xvyv5tygx4kyww2x5ls',
  supplier: 'bc1q6uf9excd35anq84rjttl5j26aqd6xufvthy385',
  customer: 'bc1qkva820k6jg6v8svcycx8ehk86nz7h37y3h2vl6',
  firstVictim: 'bc1q7k4jd9ec96kylgraekgvyfhztzj2q8eksutyk3',
  secondVictim: 'bc1qpz6s7x6xy0cjyy42ypvv8g50khh6s60pqqdkr2',
  ransom: VILLAINS.ransomWallet,
  gang: 'bc1q5z26ne88ffzndymxfxgfxqh7pe8p32rmg60uaa',
  exchange: 'bc1q5adh9j7mlw2lzeyksmfwez7essapxecez4q366',
  mixer: 'bc1q0ypttgs9wpwlalnfff9xwamg850jrnauhgwyx3',
  broker: 'bc1qfvtf0a6l7s7raaugwer73qt0ptza60zqgjwt7r',
  etherTreasury: `0x${'de30'.repeat(9)}0001`,
  etherCustomer: `0x${'de30'.repeat(9)}0002`,
  etherBroker: `0x${'de30'.repeat(9)}0003`,
} as const;

const MILLI_BITCOIN = 100_000;
const MILLI_ETHER = 10n ** 15n;
const DAYS_OF_RATES = 60;

function chainOf(model: MadeChain['model'], now: number, usd: number): MadeChain {
  const chain = new MadeChain(model);
  for (let ago = -1; ago < DAYS_OF_RATES; ago += 1) {
    const day = Math.floor(now / DAY) - ago;
    const rate = Math.round(usd * (1 + Math.sin(day / 5) / 20));
    chain.rates.set(new Date(day * DAY).toISOString().slice(0, 10), rate);
  }
  return chain;
}

/** A shop's takings, and two ransoms that go on to an exchange, a mixer and a sanctioned broker. */
export function bitcoinStory(now: number): MadeChain {
  const chain = chainOf('outputs', now, 60_000);
  const pay = (daysAgo: number, from: string[], to: Record<string, number>): void => {
    const payees = Object.entries(to).map(([payee, milli]) => [
      payee,
      Math.round(milli * MILLI_BITCOIN),
    ]);
    chain.spend(from, Object.fromEntries(payees) as Record<string, number>);
    chain.mine(new Date(now - daysAgo * DAY));
  };
  const { treasury, supplier, customer, firstVictim, secondVictim } = ADDRESSES;
  const { ransom, gang, exchange, mixer, broker } = ADDRESSES;
  pay(50, [], { [customer]: 900, [firstVictim]: 2000, [secondVictim]: 3000, [gang]: 100 });
  pay(41, [customer], { [treasury]: 320, [customer]: 579.9 });
  pay(33, [firstVictim], { [ransom]: 1500, [firstVictim]: 499.9 });
  pay(26, [treasury], { [supplier]: 120, [treasury]: 199.9 });
  pay(19, [secondVictim], { [ransom]: 850, [secondVictim]: 2149.9 });
  pay(12, [ransom, gang], { [gang]: 1649.8, [exchange]: 800 });
  pay(9, [gang], { [mixer]: 1000, [broker]: 649.7 });
  pay(2, [customer], { [treasury]: 45, [customer]: 534.8 });
  return chain;
}

/** It stays unconfirmed. */
export function payAnotherRansom(chain: MadeChain): void {
  const { secondVictim, ransom } = ADDRESSES;
  chain.spend([secondVictim], {
    [ransom]: 400 * MILLI_BITCOIN,
    [secondVictim]: 1749 * MILLI_BITCOIN,
  });
}

export function etherStory(now: number): MadeChain {
  const chain = chainOf('accounts', now, 3000);
  const { etherTreasury, etherCustomer, etherBroker } = ADDRESSES;
  for (const [daysAgo, from, to, milli] of [
    [37, etherCustomer, etherTreasury, 4200n],
    [21, etherTreasury, etherCustomer, 350n],
    [5, etherBroker, etherTreasury, 900n],
  ] as const) {
    chain.transfer(from, to, milli * MILLI_ETHER, { fee: MILLI_ETHER });
    chain.mine(new Date(now - daysAgo * DAY));
  }
  return chain;
}
