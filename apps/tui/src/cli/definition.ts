import { InvalidArgumentError, type Command } from 'commander';
import type { Context } from './context';
import type { ExitStatus } from './exit';

const MAX_PORT = 65_535;
export const DEFAULT_PORT = 7420;
export const DEFAULT_SERVER = `http://localhost:${DEFAULT_PORT}`;

/** `input` holds the command's arguments and options by name. */
export type Action<Input> = (context: Context, input: Input) => Promise<ExitStatus | void> | void;

/** For error messages: the API's fields that the command knows by another name, or by several. */
export type FieldNames = Readonly<Record<string, string | readonly string[]>>;

/** A commander handler that loads its action only when it runs. */
export function run<Input>(
  load: () => Promise<Action<Input>>,
  fieldNames: FieldNames = {},
): (this: Command) => Promise<void> {
  return async function () {
    const { execute } = await import('./execute');
    process.exitCode = await execute(this, load, fieldNames);
  };
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  $ parapet ${command}`).join('\n')}`;
}

/** Only the spelling is checked here. Ranges are the server's to judge. */
export function parseNumber(value: string): number {
  if (!/^-?\d+(\.\d+)?$/.test(value)) throw new InvalidArgumentError('It must be a number.');
  return Number(value);
}

export function parseCount(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a whole number, 1 or more.');
}

const MINUTES_IN: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };

export function parseMinutes(value: string): number {
  const [, count, unit = ''] = /^(\d+)([mhdw])$/.exec(value) ?? [];
  if (!count)
    throw new InvalidArgumentError('It must be a length of time such as 90m, 12h or 30d.');
  return Number(count) * (MINUTES_IN[unit] ?? 1);
}

/** For an option that may be given several times. */
export const repeated = (value: string, before: unknown): string[] => [
  ...(Array.isArray(before) ? (before as string[]) : []),
  value,
];

/** As `repeated`, for values that hold no comma, which may then also separate them. */
export const commaSeparated = (value: string, before: unknown): string[] =>
  repeated(value, before).flatMap((each) => each.split(',').map((part) => part.trim()));

export function parsePort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= MAX_PORT) return Number(value);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${MAX_PORT}.`);
}

export function listCommand(noun: Command, description: string): Command {
  return listOptions(noun.command('list').alias('ls').description(description));
}

export function listOptions(command: Command, limit = 'all'): Command {
  return command
    .option('-q, --query <query>', 'only those that match a query')
    .option('--sort <field>', 'order by a field; -field for descending order')
    .option('--limit <count>', `at most this many (default: ${limit})`, parseNumber);
}
