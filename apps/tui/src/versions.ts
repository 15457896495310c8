import { ApiError } from '@parapet/api-client';
import { version as OWN } from '../../../package.json';

const seriesOf = (version: string): string => version.split('.', 2).join('.');
const both = (server: string): string => `The server is Parapet ${server} and this is ${OWN}`;

/** Releases that differ only in their last number have the same API, and are not worth a warning. */
export function versionWarning(server: string): string | null {
  if (seriesOf(server) === seriesOf(OWN)) return null;
  const isServerOlder = server.localeCompare(OWN, 'en', { numeric: true }) < 0;
  return `${both(server)}. Upgrade ${isServerOlder ? 'the server' : 'this program'}.`;
}

/** Once a call is not understood, though, any difference may be the cause. */
export function versionAdvice(error: unknown): string | null {
  if (!(error instanceof ApiError) || ![400, 404].includes(error.status)) return null;
  const server = error.serverVersion;
  if (!server || server === OWN || versionWarning(server)) return null;
  return `${both(server)}, which may be the cause.`;
}
