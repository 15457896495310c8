// Plain JavaScript, like the scripts that import it: they run before anything is installed.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const OLDEST_NODE = '20.19';
const SOURCES = [
  'apps',
  'packages',
  'content',
  'docs',
  'README.md',
  'scripts',
  'package-lock.json',
];
const NOT_SOURCE = /^(node_modules|dist|testdata|\..*|.*\.test\.tsx?)$/;

function changedAt(path) {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return entry?.mtimeMs ?? 0;
  const inside = readdirSync(path).filter((name) => !NOT_SOURCE.test(name));
  return Math.max(0, ...inside.map((name) => changedAt(join(path, name))));
}

function npm(announcement, command) {
  console.error(announcement);
  const { status } = spawnSync(`npm ${command}`, {
    shell: true,
    // Standard output is kept for what the caller prints, such as the server's address.
    stdio: ['ignore', 2, 2],
    // `npm install -g` would otherwise pass its -g on.
    env: { ...process.env, npm_config_global: 'false', npm_config_location: 'project' },
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs and builds whatever is missing or older than its source. */
export function makeReady() {
  if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0) {
    console.error(`Parapet needs Node.js ${OLDEST_NODE} or later; this is ${process.version}.`);
    process.exit(2);
  }
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    npm('Installing packages…', 'ci --include=dev --ignore-scripts --no-audit --loglevel=error');
  }
  if (changedAt('dist/web/index.html') < Math.max(...SOURCES.map(changedAt))) {
    npm('Building…', 'run --silent build');
  }
}
