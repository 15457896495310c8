import type { Command } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { setAscii, wantsAscii } from '../text/ascii';
import { Context, type GlobalOptions } from './context';
import type { Action, FieldNames } from './definition';
import { EXIT, type ExitStatus } from './exit';
import { explainFailure, statusOf } from './failure';

function inputOf(command: Command): Record<string, unknown> {
  const named = command.registeredArguments.map((argument, index): [string, unknown] => [
    argument.name(),
    command.processedArgs[index],
  ]);
  return { ...command.opts(), ...Object.fromEntries(named) };
}

/** A field as the user typed it: `--interval` for an option, `URL` for an argument. */
function spell(command: Command, name: string): string | undefined {
  const isArgument = command.registeredArguments.some((argument) => argument.name() === name);
  if (isArgument) return name.toUpperCase();
  return command.options.find((option) => option.attributeName() === name)?.long;
}

function typedAs(field: string, renamed: FieldNames, input: Record<string, unknown>): string {
  // An item of a list, such as `privateRanges.0`, was typed in the list's option.
  const whole = field.replace(/\.\d+(\..*)?$/, '');
  const names = [renamed[field] ?? renamed[whole] ?? whole].flat();
  return names.find((name) => input[name] !== undefined) ?? names[0] ?? whole;
}

export async function execute<Input>(
  command: Command,
  load: () => Promise<Action<Input>>,
  fieldNames: FieldNames,
): Promise<ExitStatus> {
  // Optimising undici's WebAssembly parser takes a third of a command's time, and is never repaid.
  setFlagsFromString('--liftoff-only');
  const context = new Context(command.optsWithGlobals<GlobalOptions>());
  const isTerminal = process.stdout.isTTY || process.stderr.isTTY;
  setAscii(wantsAscii({ flag: context.options.ascii, env: process.env, isTerminal }));
  const input = inputOf(command);
  try {
    const action = await load();
    return (await action(context, input as Input)) ?? EXIT.done;
  } catch (error) {
    const renamed: FieldNames = { q: 'query', ...fieldNames };
    context.output.report(
      explainFailure(error, {
        spell: (field) => spell(command, typedAs(field, renamed, input)) ?? field,
        query: typeof input.query === 'string' ? input.query : undefined,
      }),
    );
    return statusOf(error);
  }
}
