export { indicatorListReader, type ListEntry } from './list-reader';
export { coveringValues, IndicatorMatcher } from './matcher';
export { normalIndicator, type TypedValue } from './normal-form';
export { observablesOf } from './observables';
export { topicsOf, type Topic } from './topics';
