import { fileURLToPath } from 'node:url';
import type { Plugin } from 'rolldown';

const CANVAS = fileURLToPath(new URL('../apps/tui/src/console/canvas.ts', import.meta.url));

/** Puts the console's canvas in the place of Ink's. canvas.test.ts holds the two to the same frames. */
export const inkCanvas = (): Plugin => ({
  name: 'ink-canvas',
  resolveId: {
    filter: { id: /^\.\/output\.js$/ },
    handler: (_id, importer = '') =>
      /ink[\\/]build[\\/]renderer\.js$/.test(importer) ? CANVAS : null,
  },
});
