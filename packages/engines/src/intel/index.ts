export * from './intel-readers';
export type * from './records';
