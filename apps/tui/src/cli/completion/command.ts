import { Argument, type Command } from 'commander';
import { examples } from '../definition';
import { SCRIPTS, type Shell } from './scripts';

export function defineCompletion(program: Command): void {
  program
    .command('completion')
    .description('print the script that has Tab complete commands in a shell')
    .addArgument(new Argument('<shell>', 'the shell').choices(Object.keys(SCRIPTS)))
    .addHelpText(
      'after',
      examples(
        'completion bash > ~/.local/share/bash-completion/completions/parapet',
        'completion zsh > ~/.zfunc/_parapet',
        'completion fish > ~/.config/fish/completions/parapet.fish',
      ),
    )
    .action((shell: Shell) => void process.stdout.write(SCRIPTS[shell]));
}
