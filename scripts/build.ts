import { spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { build } from 'rolldown';
import { programBundle } from './bundle';

const turbo = spawnSync('turbo run build', {
  shell: true,
  encoding: 'utf8',
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
});
// What turbo prints is of use only when it fails.
if (turbo.status !== 0) {
  console.error(turbo.error ?? turbo.stdout + turbo.stderr);
  process.exit(1);
}

rmSync('dist', { recursive: true, force: true });
await build(programBundle);
cpSync('apps/web/dist', 'dist/web', { recursive: true });
