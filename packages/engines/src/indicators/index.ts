export { isSafeToBlock } from './blockable';
export { KnownGood, type KnownGoodValues } from './known-good';
export { coveringValues, IndicatorMatcher } from './matcher';
export { normalIndicator, type TypedValue } from './normal-form';
export { observablesOf } from './observables';
export { topicsOf, type Topic } from './topics';
