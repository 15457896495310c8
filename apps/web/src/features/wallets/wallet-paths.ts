/** The URL parameter that holds the id of the open wallet. */
export const WALLET_PARAMETER = 'wallet';

/** The URL parameter that fills the analyzer. It waits for Enter, as analysing tracks a wallet. */
export const ADDRESS_PARAMETER = 'address';

export const cryptoPath = (query: Record<string, string>): string =>
  `/cryptocurrency-tracking?${new URLSearchParams(query)}`;
