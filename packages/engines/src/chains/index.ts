export { Blockscout } from './blockscout';
export { Esplora } from './esplora';
export { MadeChain } from './made-chain';
export {
  balanceChange,
  linkedAddresses,
  movementOf,
  type Counterparty,
  type Movement,
} from './movement';
export { ExplorerFailure, type Ask, type ChainSource, type Stretch } from './source';
export {
  chainSpelling,
  totalUnits,
  type AccountTransaction,
  type ChainTransaction,
  type OutputTransaction,
} from './transaction';
export { RequestBudget } from './tracing/budget';
export { Tracer } from './tracing/tracer';
