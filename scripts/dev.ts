import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'rolldown';
import { createServer } from 'vite';
import { programBundle } from './bundle';

const PROGRAM_FOLDER = '.cache/dev';
const API_PORT = '7421';

// The web console's development server passes the API's paths on to this address.
process.env.PARAPET_SERVER = `http://127.0.0.1:${API_PORT}`;
const web = await (await createServer({ root: 'apps/web' })).listen();
const env = {
  ...process.env,
  PARAPET_DATA: '.cache/dev-data',
  PARAPET_PUBLIC_URL: web.resolvedUrls?.local[0],
};

let server: ChildProcess | undefined;

async function restartServer(): Promise<void> {
  if (server?.kill()) await once(server, 'exit');
  const args = [`${PROGRAM_FOLDER}/cli.js`, 'serve', '--port', API_PORT, ...process.argv.slice(2)];
  server = spawn(process.execPath, ['--enable-source-maps', ...args], { stdio: 'inherit', env });
}

const output = { ...programBundle.output, dir: PROGRAM_FOLDER, sourcemap: true, cleanDir: true };
watch({ ...programBundle, output }).on('event', async (event) => {
  if (event.code === 'ERROR') console.error(event.error.message);
  if (event.code === 'BUNDLE_END') await restartServer();
});

process.on('exit', () => server?.kill());
console.log(
  `The console, with reload, is at ${env.PARAPET_PUBLIC_URL} (port ${API_PORT} is its API)`,
);
