import type { Argument, Command, Option } from 'commander';
import { printable } from '../../text/printable';
import { subcommand } from '../typos';

type Candidate = readonly [word: string, description?: string];

interface Offer {
  candidates: Candidate[];
  takesFiles?: boolean;
}

interface Position {
  command: Command;
  operands: number;
  /** The option whose value comes next. */
  pending?: Option;
}

const PATH_LIKE = /\b(files?|dir|folder|paths?|zip)\b/;
/** A description that is nothing but the choices: `true, false or benign`. */
const LISTED_CHOICES = /^([\w-]+(?:, [\w-]+)* or [\w-]+)(?: \(.*\))?$/;

const optionsOf = (command: Command | null): Option[] =>
  command ? [...command.options, ...optionsOf(command.parent)] : [];

const optionNamed = (command: Command, flag: string): Option | undefined =>
  optionsOf(command).find(({ long, short }) => flag === long || flag === short);

function positionAfter(program: Command, words: string[]): Position {
  const position: Position = { command: program, operands: 0 };
  for (const word of words) {
    const child = position.operands === 0 ? subcommand(position.command, word) : undefined;
    if (position.pending) position.pending = undefined;
    else if (/^-./.test(word)) {
      const option = optionNamed(position.command, word);
      if (option?.required) position.pending = option;
    } else if (child) position.command = child;
    else if (word !== 'help' || position.command !== program) position.operands++;
  }
  return position;
}

async function serverNames(): Promise<Offer> {
  const { readSignIns } = await import('../credentials');
  return { candidates: readSignIns().named.map(({ name, url }) => [name, url]) };
}

function valuesOf({ argChoices, description }: Option | Argument, placeholder: string): Offer {
  const choices = argChoices ?? LISTED_CHOICES.exec(description)?.[1]?.split(/, | or /) ?? [];
  return { candidates: choices.map((word) => [word]), takesFiles: PATH_LIKE.test(placeholder) };
}

function forOption(option: Option | undefined): Offer | Promise<Offer> {
  if (!option) return { candidates: [] };
  return option.long === '--server' ? serverNames() : valuesOf(option, option.flags);
}

function forOperand({ command, operands }: Position): Offer | Promise<Offer> {
  const isServerName = command.parent?.name() === 'server' && /^(use|rm)$/.test(command.name());
  if (isServerName && operands === 0) return serverNames();
  const last = command.registeredArguments.at(-1);
  const argument = command.registeredArguments[operands] ?? (last?.variadic ? last : undefined);
  const values = argument ? valuesOf(argument, argument.name()) : { candidates: [] };
  const verbs = operands === 0 ? command.createHelp().visibleCommands(command) : [];
  const named = verbs.map((verb): Candidate => [verb.name(), verb.description()]);
  return { ...values, candidates: [...named, ...values.candidates] };
}

function flagsOf(command: Command): Offer {
  const flags = optionsOf(command)
    .filter(({ hidden }) => !hidden)
    .map(({ long, short, description }): Candidate => [long ?? short ?? '', description]);
  return { candidates: [...flags, ['--help', 'show help']] };
}

/** The answer that scripts.ts describes. The last word is the one being typed. No server is asked. */
export async function completionsFor(program: Command, words: string[]): Promise<string> {
  const position = positionAfter(program, words.slice(0, -1));
  const [, flag, typed = ''] = /^(?:(--[^=]+)=)?(.*)$/s.exec(words.at(-1) ?? '') ?? [];
  const offer = (): Offer | Promise<Offer> => {
    if (flag) return forOption(optionNamed(position.command, flag));
    if (position.pending) return forOption(position.pending);
    return typed.startsWith('-') ? flagsOf(position.command) : forOperand(position);
  };
  const { candidates, takesFiles } = await offer();
  const lines = candidates
    .filter(([word]) => word.startsWith(typed))
    .map((candidate) => candidate.map((part = '') => printable(part)).join('\t'));
  return `${[takesFiles ? 'files' : 'words', ...lines].join('\n')}\n`;
}
