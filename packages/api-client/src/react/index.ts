export * from './api-provider';
export * from './calls';
export * from './live-provider';
