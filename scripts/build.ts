import { execSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { build } from 'rolldown';
import { programBundle } from './bundle';

execSync('turbo run build', {
  stdio: ['ignore', process.stderr, process.stderr],
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
});
rmSync('dist', { recursive: true, force: true });
await build(programBundle);
cpSync('apps/web/dist', 'dist/web', { recursive: true });
