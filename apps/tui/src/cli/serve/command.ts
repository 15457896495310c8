import type { Command } from 'commander';
import { DEFAULT_PORT, examples, parsePort } from '../definition';

export interface ServeInput {
  port: number;
  host: string;
  data?: string;
  demo?: boolean;
}

export function defineServe(program: Command): void {
  program
    .command('serve')
    .description('run the server, with the web console')
    .option('--port <port>', 'the port; 0 picks a free one', parsePort, DEFAULT_PORT)
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--data <dir>', 'the data folder (env: PARAPET_DATA)')
    .option('--demo', 'run on sample data, in a folder of its own')
    .configureHelp({ showGlobalOptions: false })
    .addHelpText('after', examples('serve --demo', 'serve --host 0.0.0.0 --data /var/lib/parapet'))
    // It is no client of the API, so it loads none of what the other commands share.
    .action(async (input: ServeInput) => {
      process.exitCode = await (await import('./actions')).serve(input);
    });
}
