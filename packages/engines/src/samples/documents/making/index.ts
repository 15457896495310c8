// Harmless files for tests and demo mode. What they hold is the caller's, and nothing runs them.
export { compoundFile } from '../office/write-compound-file';
export * from './commands';
export * from './mail';
export * from './office';
export * from './pdf';
export { vbaProject } from './vba';
