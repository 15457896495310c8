import { setFlagsFromString } from 'node:v8';
import { startServer, StartupError } from '@parapet/server';
import { EXIT, type ExitStatus } from '../exit';
import type { ServeInput } from './command';

// The handlers stay, because under npm one Ctrl-C arrives twice.
function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}

export async function serve(input: ServeInput): Promise<ExitStatus> {
  // On a machine with much memory, V8 would let garbage grow to three times what is in use.
  setFlagsFromString('--heap-growing-percent=50');
  const stopping = stopRequested();
  try {
    const server = await startServer(input);
    const lines = [`Parapet is running at ${server.url}${input.demo ? ' (demo mode)' : ''}`];
    if (server.upgradeBackup) {
      lines.push(`The database was upgraded. The data from before is in ${server.upgradeBackup}`);
    }
    if (server.setupLink) {
      lines.push('', 'Create the administrator with this one-time link:', server.setupLink);
    }
    process.stdout.write(`${lines.join('\n')}\n`);
    await stopping;
    await server.stop();
    return EXIT.done;
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    process.stderr.write(`error: ${error.message}\n`);
    return EXIT.usage;
  }
}
