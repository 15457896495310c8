import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { examples } from '../definition';
import { createProgram } from '../program';
import { commandReference } from './reference';

it('keeps docs/commands.md as the commands are: run `npm run docs` if this fails', () => {
  const stored = readFileSync(new URL('../../../../../docs/commands.md', import.meta.url), 'utf8');
  expect(stored).toBe(commandReference(createProgram()));
});

it('gives the usage, options and examples of a verb, with its text kept from Markdown', () => {
  const program = new Command('parapet');
  program
    .command('lamp')
    .description('work lamps')
    .command('dim')
    .description("dim a lamp, or '*'")
    .argument('<lamp>', 'its name')
    .requiredOption('--to <level>', 'how far')
    .addHelpText('after', examples('lamp dim desk --to 3'));
  expect(commandReference(program).split('### lamp dim\n\n')[1].split('\n\n')).toEqual([
    "`parapet lamp dim <lamp>`: Dim a lamp, or '\\*'.",
    '- `lamp`: its name\n- `--to <level>`: required; how far',
    '```\nparapet lamp dim desk --to 3\n```\n',
  ]);
});
