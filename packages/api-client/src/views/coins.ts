import { COIN_DECIMALS, coinText } from '@parapet/core';
import { quantity, text, type Cell } from './cell';

const BEYOND_EIGHT_PLACES = /(\.\d{8})\d+$/;

const exactCoins = (units: string, currency: string): string =>
  coinText(units, COIN_DECIMALS[currency] ?? 0);

/** Every digit: `1.5 BTC`. */
export const formatCoins = (units: string, currency: string): string =>
  `${exactCoins(units, currency)} ${currency.toUpperCase()}`;

/** For where Ether's eighteen places have no room. */
export const formatCoinsBriefly = (units: string, currency: string): string =>
  `${exactCoins(units, currency).replace(BEYOND_EIGHT_PLACES, '$1…')} ${currency.toUpperCase()}`;

export function coins(units: string | null, currency: string, format = formatCoins): Cell {
  if (units === null) return text(null);
  const exact = exactCoins(units, currency);
  return { kind: 'quantity', text: format(units, currency), value: Number(exact), exact };
}

/** Nothing for an amount of zero, such as no change. */
export const anyCoins = (units: string | null, currency: string): Cell =>
  coins(units === '0' ? null : units, currency);

export const formatDollars = (value: number): string =>
  value.toLocaleString('en-US', { style: 'currency', currency: 'USD' });

export const dollars = (value: number | null): Cell => quantity(value, formatDollars);
