import type { ApiClient } from '@parapet/api-client';
import { runCli, type CliOptions, type CliResult } from './program';

export interface ClientCli {
  (args: string[], options?: CliOptions): Promise<CliResult>;
  /** The answer of a command that must succeed. */
  json(args: string[], options?: CliOptions): Promise<unknown>;
}

/** The built program, with the server and the token of a client. */
export function cliFor(client: ApiClient): ClientCli {
  const env = { PARAPET_SERVER: client.server, PARAPET_TOKEN: client.options.token };
  const cli = (args: string[], options: CliOptions = {}): Promise<CliResult> =>
    runCli(args, { ...options, env: { ...env, ...options.env } });
  const json = async (args: string[], options?: CliOptions): Promise<unknown> => {
    const { status, stdout, stderr } = await cli([...args, '--json'], options);
    if (status !== 0) throw new Error(`parapet ${args.join(' ')} ended with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return Object.assign(cli, { json });
}
