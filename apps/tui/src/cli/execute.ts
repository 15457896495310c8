import type { Command } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { setAscii, wantsAscii } from '../text/ascii';
import { Context, type GlobalOptions } from './context';
import type { Action, FieldNames } from './definition';
import { EXIT, exitSoon, ReaderLeft, type ExitStatus } from './exit';
import { explainFailure, statusOf } from './failure';
import { DEFAULT_REFRESH_SECONDS, isWatchable } from './shared-options';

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
  const readsOnly = isWatchable(command);
  const context = new Context({ ...command.optsWithGlobals<GlobalOptions>(), readsOnly });
  const isTerminal = process.stdout.isTTY || process.stderr.isTTY;
  setAscii(wantsAscii({ flag: context.options.ascii, env: process.env, isTerminal }));
  const { watch: watches, refresh = DEFAULT_REFRESH_SECONDS, ...input } = inputOf(command);
  try {
    const action = await load();
    if (watches) {
      const { watch } = await import('./watching');
      return await watch(context, Number(refresh), (round) => action(round, input as Input));
    }
    const status = await action(context, input as Input);
    context.output.finish();
    return status ?? EXIT.done;
  } catch (error) {
    if (error instanceof ReaderLeft) {
      exitSoon();
      return EXIT.done;
    }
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
