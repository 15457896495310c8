export { normalIndicator, type TypedValue } from './normal-form';
export { observablesOf } from './observables';
