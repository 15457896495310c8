import { InvalidArgumentError, Option, type Command } from 'commander';
import { commaSeparated, parseNumber } from './definition';

export const DEFAULT_REFRESH_SECONDS = 5;
const MAX_REFRESH_SECONDS = 86_400;

/** Commands of these names only read, as do all that take `--sort`. */
const READING =
  /^(list|show|status|overview|whoami|profile|countries|forecast|trends|deadlines|coverage|patterns|baseline|folder|histogram|dashboard)$/;

function parseFields(value: string, before: unknown): string[] {
  const names = commaSeparated(value, before);
  if (names.includes('')) throw new InvalidArgumentError('It must be names with commas between.');
  return [...new Set(names)];
}

function parseRefresh(value: string): number {
  const seconds = parseNumber(value);
  if (seconds >= 0.1 && seconds <= MAX_REFRESH_SECONDS) return seconds;
  throw new InvalidArgumentError(`It must be from 0.1 to ${MAX_REFRESH_SECONDS}.`);
}

export function addFormatOptions(program: Command): void {
  program
    .option('--json', 'print only JSON on standard output')
    .addOption(new Option('--csv', 'print CSV, with a heading').conflicts('json'))
    .option('--fields <names>', 'only these fields, with commas between', parseFields);
}

/** Gives `--watch` to every command under this one that is safe to repeat. */
export function addWatchOptions(command: Command): void {
  command.commands.forEach(addWatchOptions);
  const takesSort = command.options.some(({ long }) => long === '--sort');
  if (command.commands.length > 0 || !(takesSort || READING.test(command.name()))) return;
  command
    .addOption(
      new Option('--watch', 'keep the answer fresh until Ctrl-C').conflicts(['follow', 'export']),
    )
    .addOption(
      new Option('--refresh <seconds>', `watch at this pace (default: ${DEFAULT_REFRESH_SECONDS})`)
        .argParser(parseRefresh)
        .conflicts(['follow', 'export'])
        .implies({ watch: true }),
    );
}

export const isWatchable = (command: Command): boolean =>
  command.options.some(({ long }) => long === '--watch');
