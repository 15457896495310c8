import { InvalidArgumentError, type Command } from 'commander';
import { examples, run } from '../definition';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'];

function parseMethod(value: string): string {
  if (METHODS.includes(value.toUpperCase())) return value.toUpperCase();
  throw new InvalidArgumentError(`It must be one of ${METHODS.join(', ')}.`);
}

function parsePath(value: string): string {
  if (/^https?:/i.test(value)) {
    throw new InvalidArgumentError('Give the path alone, and the server with --server.');
  }
  return value.startsWith('/') ? value : `/${value}`;
}

export function defineApi(program: Command): void {
  program
    .command('api')
    .description('make any call of the API')
    .argument('<method>', METHODS.join(', '), parseMethod)
    .argument('<path>', 'with its query string, if any', parsePath)
    .option('--input <file>', 'the body; - is standard input')
    .addHelpText(
      'after',
      examples('api GET /api/openapi.json', 'api POST /api/monitored-websites --input site.json'),
    )
    .action(run(async () => (await import('./actions')).callApi));
}
