// The web console's build swaps this file for the same table without its schemas, which are most
// of its weight. Code that may run in a browser gets them from `withSchemas`.
export { api } from './table';
