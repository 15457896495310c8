export * from './read-report';
export * from './report-events';
export type * from './sandbox-report';
