import { once } from 'node:events';
import { createServer } from 'node:net';
import { messageOf } from '@parapet/core';
import type { Config } from './config';
import { StartupError } from './startup-error';

export function listenFailure({ host, port }: Config, error: unknown): StartupError {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'EADDRINUSE':
      return new StartupError(`Port ${port} is already in use. Choose another with --port.`);
    case 'EACCES':
      return new StartupError(`Port ${port} needs more privileges. Choose another with --port.`);
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
      return new StartupError(`--host ${host} is not an address of this machine.`);
    default:
      return new StartupError(`Cannot listen on ${host} port ${port}: ${messageOf(error)}`);
  }
}

/** Tried before anything is written, so that a taken port changes nothing. */
export async function ensurePortIsFree(config: Config): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(config.port, config.host);
  try {
    await once(probe, 'listening');
  } catch (error) {
    throw listenFailure(config, error);
  }
  await once(probe.close(), 'close');
}
