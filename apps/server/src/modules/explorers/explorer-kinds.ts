import { EXPLORER_KINDS, type ExplorerKind } from '@parapet/core';
import { Blockscout, Esplora, type Ask, type ChainSource } from '@parapet/engines';

interface Kind {
  currency: string;
  /** The folder of its API, from the address that an administrator gave. */
  apiRoot: (url: string) => string;
  /** Where the key goes. Without one, it is a bearer token. */
  keyParameter?: string;
  open: (ask: Ask) => ChainSource;
}

export const KINDS: Record<ExplorerKind, Kind> = {
  esplora: {
    currency: 'btc',
    apiRoot: (url) => url.replace(/\/*$/, '/'),
    open: (ask) => new Esplora(ask),
  },
  blockscout: {
    currency: 'eth',
    apiRoot: (url) => url.replace(/(?:\/api(?:\/v2)?)?\/*$/, '/api/v2/'),
    keyParameter: 'apikey',
    open: (ask) => new Blockscout(ask),
  },
};

export function kindFor(currency: string): ExplorerKind | undefined {
  return EXPLORER_KINDS.find((kind) => KINDS[kind].currency === currency);
}
