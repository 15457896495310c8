import type { BuildOptions } from 'rolldown';
import manifest from '../package.json';
import { inkCanvas } from './ink-canvas';
import { inkTableEsm } from './ink-table-esm';
import { yamlAsText } from './yaml-as-text';
import { yogaWithoutFetch } from './yoga-without-fetch';

// Libraries that Nest, TypeORM and Ink load only when asked to, and that Parapet never asks for.
const UNUSED_OPTIONAL = [
  'react-devtools-core',
  'pg-native',
  'bufferutil',
  'utf-8-validate',
  /^class-(validator|transformer)/,
  /^@nestjs\/(microservices|platform-express|platform-socket\.io)/,
  /^@fastify\/(view|multipart)/,
];

// zod is installed only for the declarations of `parapet/client`; bundled, it loads sooner.
const NATIVE = Object.keys(manifest.dependencies).filter((name) => name !== 'zod');

/** Everything but the native packages goes into dist/. */
export const programBundle = {
  // `server` is for the browser tests, which start many servers from one process.
  input: {
    cli: 'apps/tui/src/main.ts',
    client: 'packages/api-client/src/public.ts',
    scanner: 'apps/tui/src/cli/scan/scanner.ts',
    server: 'apps/server/src/index.ts',
    worker: 'apps/server/src/worker.ts',
  },
  platform: 'node',
  tsconfig: 'tsconfig.json',
  // React libraries mark their files "use client", which means nothing in a program.
  checks: { moduleLevelDirective: false },
  // Left as a warning, a missing package would fail only when someone first needs it.
  onLog: (level, log, report) => report(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
  plugins: [inkCanvas(), yogaWithoutFetch(), inkTableEsm(), yamlAsText()],
  external: [...NATIVE, ...UNUSED_OPTIONAL],
  transform: { define: { 'process.env.NODE_ENV': '"production"' } },
  // Migrations and injected classes are known by their names.
  output: { dir: 'dist', format: 'esm', keepNames: true },
} satisfies BuildOptions;
