export { checkWallet } from './check';
export { findWallets, scanForWallets } from './find';
export type { WalletCheck } from './format';
export { listingKeys, walletKey } from './given-address';
export * from './screen';
