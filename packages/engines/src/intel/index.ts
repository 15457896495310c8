export * from './intel-readers';
export type * from './records';
export { isFeedIndex } from './misp/feed-index';
export { findIndicators, type Find } from './prose/find-indicators';
export * from './writers';
