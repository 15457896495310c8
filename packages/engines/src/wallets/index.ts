export { checkWallet } from './check';
export type { WalletCheck } from './format';
