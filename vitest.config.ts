import { defineConfig } from 'vitest/config';
import { inkTableEsm } from './scripts/ink-table-esm';

export default defineConfig({
  plugins: [inkTableEsm()],
  // Tests are outside the type checker's tsconfig, and so outside its settings.
  oxc: { jsx: { runtime: 'automatic' } },
  test: {
    include: ['{apps,packages}/*/src/**/*.test.{ts,tsx}'],
    server: { deps: { inline: ['ink-table'] } },
    testTimeout: 30_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 25 } },
  },
});
