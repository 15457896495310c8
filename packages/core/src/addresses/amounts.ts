/** Places between a coin and its smallest unit. */
export const COIN_DECIMALS: Readonly<Record<string, number>> = {
  btc: 8,
  bch: 8,
  ltc: 8,
  doge: 8,
  eth: 18,
  xmr: 12,
  trx: 6,
};

/** An exact amount in coins, from one in the smallest unit: `150000000`, 8 gives `1.5`. */
export function coinText(units: bigint | string, decimals: number): string {
  const value = BigInt(units);
  const digits = (value < 0n ? -value : value).toString().padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return `${value < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}
