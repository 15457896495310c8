import { fileURLToPath } from 'node:url';

/** A server that runs from source still needs its worker built. */
export const TEST_WORKER_FOLDER = fileURLToPath(new URL('../../../.cache/test', import.meta.url));
export const TEST_WORKER_FILE = 'worker.js';
