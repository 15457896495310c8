export { DETONATION_STEP } from './judgement';
export * from './read-report';
export * from './report-events';
export type * from './sandbox-report';
