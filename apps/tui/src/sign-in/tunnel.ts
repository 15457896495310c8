import { isLoopbackLink } from '@parapet/core';
import { hostname, userInfo } from 'node:os';

const SSH_PORT = '22';

function accountPrefix(): string {
  try {
    return `${userInfo().username}@`;
  } catch {
    // A container's user may have no name.
    return '';
  }
}

function thisMachine(): string {
  const [, , address, port = SSH_PORT] = process.env.SSH_CONNECTION?.trim().split(/\s+/) ?? [];
  return `${port === SSH_PORT ? '' : `-p ${port} `}${accountPrefix()}${address ?? hostname()}`;
}

/** The command that makes a loopback link open on another computer. Null for any other link. */
export function tunnelCommand(link: string, server: string): string | null {
  const [target, reached] = [new URL(link), new URL(server)];
  if (!isLoopbackLink(link)) return null;
  const port = target.port || (target.protocol === 'https:' ? '443' : '80');
  const host = isLoopbackLink(server) ? thisMachine() : reached.hostname.replaceAll(/[[\]]/g, '');
  return `ssh -L ${port}:${target.hostname}:${port} ${host}`;
}
