/** The URL parameter that holds the id of the open wallet. */
export const WALLET_PARAMETER = 'wallet';

export const cryptoPath = (query: Record<string, string>): string =>
  `/cryptocurrency-tracking?${new URLSearchParams(query)}`;
