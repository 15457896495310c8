import type { Argument, Command, Help, Option } from 'commander';

const INTRODUCTION = `<!-- Made from the commands by \`npm run docs\`. Change those, not this file. -->

# Commands

Every command, as its \`--help\` describes it. [The command line](cli.md) explains what they share: servers, signing in, output and exit status.`;

const escaped = (text: string): string =>
  text.replace(/`[^`]*`|[\\*_<>[\]|]/g, (found) => (found.length > 1 ? found : `\\${found}`));
const sentence = (text: string): string =>
  `${escaped(text.charAt(0).toUpperCase() + text.slice(1))}.`;
const pathOf = (command: Command): string =>
  command.parent?.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
const commandsOf = (command: Command): Command[] =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => each.name() !== 'help');

const bullet = (term: string, description: string): string =>
  `- \`${term}\`: ${escaped(description)}`;

function bullets(command: Command, help: Help): string {
  const ofArgument = (argument: Argument): string[] => {
    const description = help.argumentDescription(argument);
    return description ? [bullet(argument.name(), description)] : [];
  };
  const ofOption = (option: Option): string =>
    bullet(option.flags, (option.mandatory ? 'required; ' : '') + help.optionDescription(option));
  return [
    ...command.registeredArguments.flatMap(ofArgument),
    ...command.options.filter(({ hidden }) => !hidden).map(ofOption),
  ].join('\n');
}

/** The examples and notes that follow a command's help. */
function afterword(command: Command): string {
  let text = '';
  const write = (more: string): string => (text += more);
  // commander keeps this text as listeners, and its types do not say that it is an emitter.
  (command as unknown as NodeJS.EventEmitter).emit('afterHelp', { error: false, command, write });
  const lines = text.replace(/^Examples:\n/m, '').replace(/^ {2}\$ /gm, '');
  return lines.trim() && `\`\`\`\n${lines.trim()}\n\`\`\``;
}

function section(command: Command): string[] {
  const path = pathOf(command);
  const verbs = commandsOf(command);
  const isGroup = verbs.length > 0 && command.registeredArguments.length === 0;
  const usage = `parapet ${path} ${command.usage().replace('[options]', '').trim()}`.trim();
  const aliases = command.aliases().map((alias) => ` Also \`${alias}\`.`);
  return [
    `${path.includes(' ') ? '###' : '##'} ${path}`,
    (isGroup ? '' : `\`${usage}\`: `) + sentence(command.description()) + aliases.join(''),
    bullets(command, command.createHelp()),
    afterword(command),
    ...verbs.flatMap(section),
  ];
}

function contents(commands: Command[]): string {
  const headings = new Set(commands.map((command) => command.helpGroup()));
  const links = (heading: string): string[] =>
    commands
      .filter((command) => command.helpGroup() === heading)
      .map((command) => `[${command.name()}](#${command.name()})`);
  return [...headings].map((heading) => `- **${heading}** ${links(heading).join(', ')}`).join('\n');
}

/** The text of docs/commands.md. */
export function commandReference(program: Command): string {
  const commands = commandsOf(program);
  const parts = [
    INTRODUCTION,
    contents(commands),
    '## Shared options',
    bullets(program, program.createHelp()),
    ...commands.flatMap(section),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
